package raster

import (
	"fmt"
	"math"
	"slices"
)

func (r *Raster) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// usualNoData is what programs write for no data.
var usualNoData = []float64{
	-99, -999, -9999, -99999, -999999, -32767, math.MinInt16, -math.MaxInt32, math.MinInt32,
	255, 999, 9999, 99999, math.MaxInt16, math.MaxUint16, math.MaxInt32, math.MaxUint32,
}

// CheckPlausible looks at the heights, and reports whether there are any.
func (r *Raster) CheckPlausible() (hasData bool) {
	lowest, highest := r.Range()
	if lowest > highest {
		return false
	}
	var suspects []float64
	for _, extreme := range slices.Compact([]float64{lowest, highest}) {
		if slices.Contains(usualNoData, extreme) {
			suspects = append(suspects, extreme)
		}
	}
	if suspects != nil {
		lowest, highest = r.rangeWithout(suspects)
	}
	for _, value := range suspects { // a real height has others near it
		if gap := max(lowest-value, value-highest); gap > max(50, highest-lowest) && (lowest <= highest || value < 0) || value <= -9999 {
			r.warnf("%.0f is read as a height; if it means no data, say so with: gdal_translate -a_nodata %.0[1]f IN OUT.tif", value)
		}
	}
	width := max(r.East()-r.West, r.North-r.South())
	onGlobe := math.Abs(r.West) <= 360 && math.Abs(r.North) <= 90.1
	// A cell of degrees is small, and so is the raster beside its heights, or beside its distance from 0, 0.
	if onGlobe && r.CellX < 0.1 && highest > lowest &&
		(highest-lowest > 10*width || r.CellX < 1e-3 && max(math.Abs(r.West), math.Abs(r.North)) > 10*width) {
		r.warnf("the heights span %.4g and the sides only %.4g; if those are degrees, project it with gdalwarp", highest-lowest, width)
	}
	return true
}

func (r *Raster) rangeWithout(suspects []float64) (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for cell := range r.Len() {
		if value := r.At(cell); !math.IsNaN(value) && !slices.Contains(suspects, value) {
			lowest, highest = min(lowest, value), max(highest, value)
		}
	}
	return lowest, highest
}
