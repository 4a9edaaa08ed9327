package report

import (
	"errors"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// figure is a row of plots.
type figure struct {
	name   string
	panels []*panel
}

type panel struct {
	title, x, y string
	linear      bool // otherwise both axes are logarithmic

	names  []string
	curves []plotter.XYs
}

func (p *panel) add(curve string, x int, y float64) {
	i := slices.Index(p.names, curve)
	if i < 0 {
		i, p.names, p.curves = len(p.names), append(p.names, curve), append(p.curves, nil)
	}
	p.curves[i] = append(p.curves[i], plotter.XY{X: float64(x), Y: y})
}

func (p *panel) addRates(result *race.Result, x int) {
	names := map[race.Tracer]string{
		race.Engine: "gazegrid", race.Embree: "Embree", race.Walk: "walk only", race.Sweep: "sweep only",
	}
	for _, s := range result.Standings {
		p.add(names[s.Tracer], x, s.Rate().Median)
	}
}

// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
var pens = []struct {
	colour color.RGBA
	glyph  draw.GlyphDrawer
	dashes []vg.Length
}{
	{color.RGBA{0, 114, 178, 255}, draw.CircleGlyph{}, nil},
	{color.RGBA{213, 94, 0, 255}, draw.BoxGlyph{}, nil},
	{color.RGBA{0, 158, 115, 255}, draw.TriangleGlyph{}, []vg.Length{4, 3}},
	{color.RGBA{204, 121, 167, 255}, draw.CrossGlyph{}, []vg.Length{4, 3}},
	{color.RGBA{120, 120, 120, 255}, draw.PlusGlyph{}, []vg.Length{1, 3}},
}

func (p *panel) plot() (*plot.Plot, error) {
	chart := plot.New()
	chart.Title.Text, chart.X.Label.Text, chart.Y.Label.Text = p.title, p.x, p.y
	chart.Legend.Top, chart.Legend.Left, chart.Legend.XOffs = true, true, 6
	chart.Title.Padding, chart.Legend.Padding, chart.Legend.TextStyle.Font.Size = 8, 3, 10
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{225}, color.Gray{225}
	chart.Add(grid)
	for i, curve := range p.curves {
		line, points, err := plotter.NewLinePoints(curve)
		if err != nil {
			return nil, err
		}
		pen := pens[i%len(pens)]
		line.Color, line.Dashes, line.Width = pen.colour, pen.dashes, 1.3
		points.Color, points.Shape, points.Radius = pen.colour, pen.glyph, 3
		chart.Add(line, points)
		chart.Legend.Add(p.names[i], line, points)
	}
	if p.linear {
		var ticks plot.ConstantTicks
		for _, point := range p.curves[0] {
			ticks = append(ticks, plot.Tick{Value: point.X, Label: race.Short(point.X)})
		}
		chart.X.Tick.Marker = ticks
		return chart, nil
	}
	chart.Y.Max *= math.Pow(chart.Y.Max/chart.Y.Min, 0.08*float64(len(p.curves))) // room for the legend
	for _, axis := range []*plot.Axis{&chart.X, &chart.Y} {
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.TickerFunc(decades)
		axis.Min, axis.Max = axis.Min/1.3, axis.Max*1.3
	}
	return chart, nil
}

// decades labels the powers of ten, and on a short axis twice and five times those too.
func decades(low, high float64) (ticks []plot.Tick) {
	for decade := math.Pow(10, math.Floor(math.Log10(low))); decade <= high; decade *= 10 {
		for digit := 1.0; digit < 10; digit++ {
			tick := plot.Tick{Value: digit * decade}
			if digit == 1 || high < 100*low && (digit == 2 || digit == 5) {
				tick.Label = race.Short(tick.Value)
			}
			if tick.Value >= low && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

func (f figure) save(dir string) error {
	const side = 290
	image := vgimg.NewWith(vgimg.UseWH(side*vg.Length(len(f.panels)), side), vgimg.UseDPI(120))
	tiles := draw.Tiles{Rows: 1, Cols: len(f.panels), PadX: 16, PadLeft: 6, PadRight: 10, PadTop: 6, PadBottom: 6}
	for i, p := range f.panels {
		chart, err := p.plot()
		if err != nil {
			return err
		}
		chart.Draw(tiles.At(draw.New(image), i, 0))
	}
	return savePNG(image, dir, f.name)
}

func savePNG(image *vgimg.Canvas, dir, name string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, name+".png"))
	if err != nil {
		return err
	}
	_, err = vgimg.PngCanvas{Canvas: image}.WriteTo(file)
	return errors.Join(err, file.Close())
}
