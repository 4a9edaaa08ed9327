package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gazegrid/gazegrid/traverse"
)

func TestNorthIsUpAndCellsAreSquare(t *testing.T) {
	m := NewMap(traverse.Map{West: 684760, North: 5017780, Step: 5, Cols: 3, Rows: 2}, []string{"svf"})
	m.Add(0, [][]float64{{0.5, 0.5, math.NaN()}})
	m.Add(3, [][]float64{{0, 0.5, 1}})
	var file bytes.Buffer
	if err := m.WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	const cell, inset = panelPixels / 3, 3
	isCell := func(corner image.Point, want color.Color) bool {
		for _, p := range []image.Point{{inset, inset}, {cell - inset, inset}, {inset, cell - inset}, {cell - inset, cell - inset}} {
			got, shade := color.NRGBAModel.Convert(img.At(corner.X+p.X, corner.Y+p.Y)).(color.NRGBA), want.(color.NRGBA)
			if math.Abs(float64(got.R)-float64(shade.R))+math.Abs(float64(got.G)-float64(shade.G))+math.Abs(float64(got.B)-float64(shade.B)) > 3 {
				return false
			}
		}
		return true
	}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if isCell(image.Pt(x+2*cell, y), noReading) && isCell(image.Pt(x, y+cell), shades[0]) &&
				isCell(image.Pt(x+2*cell, y+cell), shades[len(shades)-1]) {
				return
			}
		}
	}
	t.Error("want a grey square in the north-east, a dark one in the south-west and a bright one in the south-east")
}

func TestFineMapsAreAveraged(t *testing.T) {
	m := NewMap(traverse.Map{Step: 1, Cols: 2 * panelPixels, Rows: 2}, []string{"svf"})
	m.Add(0, [][]float64{{1, 0.5}})
	m.Add(2*panelPixels, [][]float64{{0, math.NaN()}})
	if p := m.panels[0]; len(p.sums) != panelPixels || p.mean(0) != 0.5 || !math.IsNaN(p.mean(1)) {
		t.Errorf("%d blocks, which begin %v, %v", len(p.sums), p.mean(0), p.mean(1))
	}
}

func TestTicksAreRoundAndWhole(t *testing.T) {
	for span, want := range map[[2]float64][]string{
		{-50, 50}:          {"-50", "0", "50"},
		{0, 0.3}:           {"0.0", "0.1", "0.2", "0.3"},
		{5017771, 5017778}: {"5017772", "5017774", "5017776", "5017778"},
	} {
		var got []string
		for _, tick := range (roundTicks{most: 4}).Ticks(span[0], span[1]) {
			got = append(got, tick.Label)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v: %s", span, diff)
		}
	}
}

func TestEachUnitHasItsOwnScale(t *testing.T) {
	m := NewMap(traverse.Map{Step: 1, Cols: 1, Rows: 1}, []string{"svf", "sun_hours", "direct_mj", "total_mj", "global"})
	m.Add(0, [][]float64{{0.5}, {3000}, {900}, {2000}, {0.75}})
	want := map[string]float64{"share of open sky": 0.75, "hours": 3000, "MJ/m²": 2000}
	for _, group := range m.byUnit() {
		if unit := group[0].unit(); brightest(group) != want[unit] {
			t.Errorf("the scale of %s ends at %g, want %g", unit, brightest(group), want[unit])
		}
	}
}
