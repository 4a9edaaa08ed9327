package report

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// A leadChart has a row for each headline, and a dot for each of its races.
type leadChart []headline

func (headlines leadChart) save(dir string) error {
	chart := plot.New()
	chart.X.Label.Text = "times Embree's speed"
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{235}, color.Gray{225}

	var names []string
	var wins, losses plotter.XYs
	for _, h := range slices.Backward(headlines) {
		for _, lead := range h.leads {
			if dot := (plotter.XY{X: lead, Y: float64(len(names))}); lead >= 1 {
				wins = append(wins, dot)
			} else {
				losses = append(losses, dot)
			}
		}
		names = append(names, h.name)
	}
	even, err := plotter.NewLine(plotter.XYs{{X: 1, Y: -0.6}, {X: 1, Y: float64(len(names)) - 0.4}})
	if err != nil {
		return err
	}
	chart.Add(grid, even)
	for i, side := range []plotter.XYs{wins, losses} {
		dots, err := plotter.NewScatter(side)
		if err != nil {
			return err
		}
		c := pens[i].colour
		dots.Color, dots.Shape, dots.Radius = color.NRGBA{c.R, c.G, c.B, 170}, draw.CircleGlyph{}, 4
		chart.Add(dots)
		chart.Legend.Add([]string{"a race that gazegrid won", "one that Embree won"}[i], dots)
	}
	chart.NominalY(names...)
	chart.Legend.YOffs, chart.Legend.XOffs, chart.Legend.Padding = 30, -6, 6

	var ticks plot.ConstantTicks
	for _, lead := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50} {
		ticks = append(ticks, plot.Tick{Value: lead, Label: race.Times(lead)})
	}
	chart.X.Scale, chart.X.Tick.Marker = plot.LogScale{}, ticks
	chart.X.Min, chart.X.Max = min(chart.X.Min/1.1, 0.1), max(chart.X.Max*1.1, 50)

	image := vgimg.NewWith(vgimg.UseWH(620, 290), vgimg.UseDPI(120))
	chart.Draw(draw.Crop(draw.New(image), 6, -6, 6, -6))
	return savePNG(image, dir, "against-embree")
}
