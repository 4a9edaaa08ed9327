package picture

import (
	"image"
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// The layout, in pixels. The canvas has one to a point.
const (
	margin       = 16
	barWidth     = 22
	shortestSide = 120 // a thinner map is stretched, to leave room for its axis
	panelsAcross = 3
)

// shades run from deep shade to full light, evenly in lightness, so the map also reads in grey.
var shades = []color.Color{
	color.NRGBA{R: 10, G: 14, B: 40, A: 255},
	color.NRGBA{R: 22, G: 78, B: 104, A: 255},
	color.NRGBA{R: 52, G: 142, B: 98, A: 255},
	color.NRGBA{R: 176, G: 200, B: 70, A: 255},
	color.NRGBA{R: 255, G: 248, B: 196, A: 255},
}

var noReading = color.NRGBA{R: 200, G: 200, B: 200, A: 255}

// WritePNG draws the panels with north up, and beside them one colour bar that starts at zero.
func (m *Map) WritePNG(w io.Writer) error {
	colours, err := moreland.NewLuminance(shades)
	if err != nil {
		return err
	}
	colours.SetMax(m.brightest())
	longest := float64(max(m.lattice.Cols, m.lattice.Rows))
	pixels := func(cells int) int { return max(shortestSide, int(math.Round(panelPixels*float64(cells)/longest))) }
	size := image.Pt(pixels(m.lattice.Cols), pixels(m.lattice.Rows))

	var figures []figure
	for _, p := range m.panels {
		figures = append(figures, newFigure(m.plotPanel(p, size, colours), size))
	}
	bar := newFigure(plotBar(colours, size.Y), image.Pt(barWidth, size.Y))
	across, down := min(len(figures), panelsAcross), (len(figures)-1)/panelsAcross+1
	pitch := figures[0].frame.Size().Add(vg.Point{X: margin, Y: margin})
	width := vg.Length(across)*pitch.X + bar.frame.Size().X + 2*margin
	height := vg.Length(down)*pitch.Y + margin

	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(int(vg.Inch)))
	topLeft := vg.Point{X: margin - figures[0].frame.Min.X, Y: height - margin - figures[0].frame.Max.Y}
	for i, f := range figures {
		f.draw(canvas, topLeft.Add(vg.Point{X: vg.Length(i%across) * pitch.X, Y: -vg.Length(i/across) * pitch.Y}))
	}
	bar.draw(canvas, vg.Point{X: width - margin - bar.frame.Max.X, Y: topLeft.Y})
	_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

func (m *Map) plotPanel(p panel, size image.Point, colours palette.ColorMap) *plot.Plot {
	l := m.lattice
	img := paint(size, colours, func(x, y int) float64 {
		return p.mean(m.blockAt((2*x+1)*l.Cols/(2*size.X), (2*y+1)*l.Rows/(2*size.Y)))
	})
	pl := newPlot(img, l.West, l.North-float64(l.Rows)*l.Step, l.West+float64(l.Cols)*l.Step, l.North)
	pl.Title.Text, pl.X.Label.Text, pl.Y.Label.Text = p.name, "x (east)", "y (north)"
	return pl
}

func plotBar(colours palette.ColorMap, height int) *plot.Plot {
	img := paint(image.Pt(barWidth, height), colours, func(_, y int) float64 {
		return colours.Max() * (1 - (float64(y)+0.5)/float64(height))
	})
	pl := newPlot(img, 0, 0, 1, colours.Max())
	pl.HideX()
	pl.Y.Tick.Marker = roundTicks{most: max(3, height/50)}
	pl.Y.Label.Text = "share of open sky"
	return pl
}

func paint(size image.Point, colours palette.ColorMap, value func(x, y int) float64) image.Image {
	table := colours.Palette(255).Colors()
	img := image.NewPaletted(image.Rectangle{Max: size}, append(table, noReading))
	for y := range size.Y {
		for x := range size.X {
			index := len(table)
			if v := value(x, y); !math.IsNaN(v) {
				index = int(math.Round(v / colours.Max() * float64(len(table)-1)))
			}
			img.SetColorIndex(x, y, uint8(index))
		}
	}
	return img
}
