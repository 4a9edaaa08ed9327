package picture

import (
	"image"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func newPlot(img image.Image, west, south, east, north float64) *plot.Plot {
	pl := plot.New()
	pl.Add(plotter.NewImage(img, west, south, east, north))
	pl.Title.Padding = 8
	pl.Title.TextStyle.Font.Variant, pl.Title.TextStyle.Font.Size = "Sans", 22
	size := img.Bounds().Size()
	for axis, pixels := range map[*plot.Axis]int{&pl.X: size.X, &pl.Y: size.Y} {
		axis.Padding, axis.Label.Padding = 0, 6
		axis.Tick.Marker = roundTicks{most: max(2, pixels/100)}
		axis.Tick.Label.Font.Variant, axis.Tick.Label.Font.Size = "Sans", 16
		axis.Label.TextStyle.Font.Variant, axis.Label.TextStyle.Font.Size = "Sans", 18
	}
	return pl
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten, written out in full: map
// coordinates differ only in their last digits.
type roundTicks struct{ most int }

func (r roundTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	least := (high - low) / float64(r.most)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*power >= least {
			step = multiple * power
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+0.1)))
	for i := range r.most + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high+step/1000 {
			ticks = append(ticks, plot.Tick{Value: min(value, high), Label: strconv.FormatFloat(value, 'f', decimals, 64)})
		}
	}
	return ticks
}

// figure is a plot whose data area has a set size, so that cells come out square.
type figure struct {
	plot  *plot.Plot
	frame vg.Rectangle // with its axes and title, measured from the low corner of the data
}

func newFigure(pl *plot.Plot, size image.Point) figure {
	want := vg.Point{X: vg.Length(size.X), Y: vg.Length(size.Y)}
	trial := draw.Canvas{Rectangle: vg.Rectangle{Max: want.Add(vg.Point{X: 100, Y: 100})}}
	for range 3 { // the room that labels take depends a little on the size
		trial.Max = trial.Max.Add(want.Sub(pl.DataCanvas(trial).Size()))
	}
	data := pl.DataCanvas(trial).Min
	return figure{pl, vg.Rectangle{Min: trial.Min.Sub(data), Max: trial.Max.Sub(data)}}
}

// draw puts the low corner of the data on the whole pixel nearest to at.
func (f figure) draw(canvas vg.Canvas, at vg.Point) {
	at = vg.Point{X: vg.Length(math.Round(float64(at.X))), Y: vg.Length(math.Round(float64(at.Y)))}
	f.plot.Draw(draw.Canvas{Canvas: canvas, Rectangle: vg.Rectangle{Min: at.Add(f.frame.Min), Max: at.Add(f.frame.Max)}})
}
