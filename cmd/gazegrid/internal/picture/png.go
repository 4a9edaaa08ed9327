package picture

import (
	"cmp"
	"image"
	"image/color"
	"io"
	"math"
	"slices"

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

// WritePNG draws the panels with north up. Those of one unit share a scale that starts at zero,
// and each row of them ends with its colour bar.
func (m *Map) WritePNG(w io.Writer) error {
	rows, err := m.figures()
	if err != nil {
		return err
	}
	frame := rows[0][0].frame
	pitch := frame.Size().Add(vg.Point{X: margin, Y: margin})
	width, height := vg.Length(0), vg.Length(len(rows))*pitch.Y+margin
	for _, row := range rows {
		bar := len(row) - 1
		width = max(width, vg.Length(bar)*pitch.X+row[bar].frame.Size().X+2*margin)
	}
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(int(vg.Inch)))
	for down, row := range rows {
		for across, f := range row {
			f.draw(canvas, vg.Point{
				X: margin + vg.Length(across)*pitch.X - f.frame.Min.X,
				Y: height - margin - vg.Length(down)*pitch.Y - frame.Max.Y,
			})
		}
	}
	_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

func (m *Map) figures() (rows [][]figure, err error) {
	longest := float64(max(m.lattice.Cols, m.lattice.Rows))
	pixels := func(cells int) int { return max(shortestSide, int(math.Round(panelPixels*float64(cells)/longest))) }
	size := image.Pt(pixels(m.lattice.Cols), pixels(m.lattice.Rows))
	for _, group := range m.byUnit() {
		colours, err := moreland.NewLuminance(shades)
		if err != nil {
			return nil, err
		}
		colours.SetMax(brightest(group))
		bar := newFigure(plotBar(colours, size.Y, group[0].unit()), image.Pt(barWidth, size.Y))
		for panels := range slices.Chunk(group, panelsAcross) {
			var row []figure
			for _, p := range panels {
				row = append(row, newFigure(m.plotPanel(p, size, colours), size))
			}
			rows = append(rows, append(row, bar))
		}
	}
	return rows, nil
}

func (m *Map) plotPanel(p panel, size image.Point, colours palette.ColorMap) *plot.Plot {
	l := m.lattice
	img := paint(size, colours, func(x, y int) float64 {
		return p.mean(m.blockAt((2*x+1)*l.Cols/(2*size.X), (2*y+1)*l.Rows/(2*size.Y)))
	})
	pl := newPlot(img, l.West, l.North-float64(l.Rows)*cmp.Or(l.StepY, l.Step), l.West+float64(l.Cols)*l.Step, l.North)
	pl.Title.Text, pl.X.Label.Text, pl.Y.Label.Text = p.name, "x (east)", "y (north)"
	return pl
}

func plotBar(colours palette.ColorMap, height int, unit string) *plot.Plot {
	img := paint(image.Pt(barWidth, height), colours, func(_, y int) float64 {
		return colours.Max() * (1 - (float64(y)+0.5)/float64(height))
	})
	pl := newPlot(img, 0, 0, 1, colours.Max())
	pl.HideX()
	pl.Y.Tick.Marker = roundTicks{most: max(3, height/50)}
	pl.Y.Label.Text = unit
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
