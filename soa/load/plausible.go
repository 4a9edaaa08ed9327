package load

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// warnOfTreeUnits speaks up for sizes that no stand has, but that are usual in another unit.
func warnOfTreeUnits(t *table.Table, rows treeRows, metres float64) {
	const (
		tallest = 150 // metres
		widest  = 50
	)
	heights, reach := rows.Numbers(height), largestIn(rows.Rows, append(columns{rows.radius}, compass...)...)
	warnOfDegrees(t, rows.Rows, min(reach, 0.5))
	if metres != 1 && rows.Title(height) == height.Name {
		t.Warnf("%s and the like are read in the scene's unit; if they are in metres, name them as in \"h (m)\"", height.Name)
	}
	if slices.Equal(rows.Numbers(position[2]), heights) && slices.Max(heights) > 0 {
		t.Warnf("z repeats the trees' heights, but is read as the place of their feet; if it is that of their tops, remove the column")
	}
	if top := slices.Max(heights); top*metres > tallest {
		t.Warnf("a tree is %g m tall; if heights are in centimetres, name the column h_cm", top)
		return
	}
	if reach*metres > widest {
		t.Warnf("a crown's radius is %g m; if radii are in centimetres, add (cm) to their names", reach)
	}
	slender := span{math.Inf(1), math.Inf(-1)} // height over diameter, which is mostly 30 to 150
	for row, centimetres := range rows.Numbers(diameter) {
		if centimetres > 0 && heights[row] > 0 {
			slender.take(100*metres*heights[row]/centimetres, 0)
		}
	}
	switch stoutest := largestIn(rows.Rows, diameter); {
	case slender.low > slender.high:
	case slender.low > 1000:
		t.Warnf("no trunk is over %g cm thick; if diameters are in metres, name the column dbh_m", stoutest)
	case slender.high < 20 && stoutest > 100 && rows.Len() > 1:
		t.Warnf("a trunk is %g cm thick; if diameters are in millimetres, name the column dbh_mm", stoutest)
	}
}

// warnOfDegrees speaks up when the places could be longitudes and latitudes, and all lie closer
// together than makes sense for lengths.
func warnOfDegrees(t *table.Table, rows *table.Rows, sensible float64) {
	x, y := spanOf(rows.Numbers(position[0])), spanOf(rows.Numbers(position[1]))
	east, north := max(-x.low, x.high), max(-y.low, y.high)
	onGlobe := max(east, north) <= 180 && min(east, north) <= 90
	if across := max(x.length(), y.length()); onGlobe && min(x.length(), y.length()) > 0 && across < sensible && max(east, north) > 50*across {
		t.Warnf("x and y span only %.2g; if they are degrees, project them to metres", across)
	}
}

// spanOf passes over NaN. Without numbers, its low end is above its high one.
func spanOf(values []float64) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, value := range values {
		if value < s.low {
			s.low = value
		}
		if value > s.high {
			s.high = value
		}
	}
	return s
}

func largestIn(rows *table.Rows, cs ...*table.Column) (largest float64) {
	for _, c := range cs {
		largest = max(largest, spanOf(rows.Numbers(c)).high)
	}
	return largest
}

// sensorSpread is less than any eyes would be spread over, and 2 km in degrees.
const sensorSpread = 0.02
