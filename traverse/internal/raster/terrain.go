package raster

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Terrain is solid below a surface that is bilinear between the centres of the cells. A line meets it
// wherever it is below that, so it cannot slip between two patches.

// BoundTerrain sets one row of Top to the highest point of each cell that is no hole, from the Vertices.
func (f *Field) BoundTerrain(row int) {
	north, middle, south := f.Vertices.Row(row), f.Vertices.Row(row+1), f.Vertices.Row(row+2)
	// The highest point is the cell's centre, the middle of a side, or a corner.
	across := func(col int) (before, here, after float64) {
		here = float64(middle[col])
		return (float64(north[col]) + here) / 2, here, (float64(south[col]) + here) / 2
	}
	tops := f.Top.Row(row)
	for col, top := range tops {
		if top == Empty {
			continue
		}
		n, c, s := across(col + 1)
		highest := max(n, c, s)
		for _, side := range [...]int{col, col + 2} {
			sideN, sideC, sideS := across(side)
			highest = max(highest, max(n+sideN, c+sideC, s+sideS)/2)
		}
		tops[col] = math.Nextafter32(float32(highest), math.MaxFloat32)
	}
}

// Pierce sets Pierced, once Top and Vertices are filled.
func (f *Field) Pierce() {
	f.Pierced = f.Vertices
	for row := range f.Top.Size[1] {
		for col, top := range f.Top.Row(row) {
			if top != Empty {
				continue
			} else if f.Pierced == f.Vertices {
				f.Pierced = NewHeightMap(f.Vertices.Size[0], f.Vertices.Size[1])
				copy(f.Pierced.Heights, f.Vertices.Heights)
			}
			f.Pierced.Row(row + 1)[col+1] = Empty
		}
	}
}

// Twists returns, in the layout of the Vertices, the mixed term of the patch that begins at each. Its lowest
// bit is set unless the patch is at an edge or a hole. The map is made on first use.
func (f *Field) Twists() *HeightMap {
	f.twisting.Do(func() {
		f.twists = NewHeightMap(f.Vertices.Size[0], f.Vertices.Size[1])
		for row := range f.Top.Size[1] + 1 {
			near, far, twists := f.Vertices.Row(row), f.Vertices.Row(row+1), f.twists.Row(row)
			north, south := f.Top.Heights[f.Top.Index(-1, row-1):], f.Top.Heights[f.Top.Index(-1, row):]
			for col := range f.Top.Size[0] + 1 {
				const least = 0x1p-30 // since a zero with that bit would be subnormal, and slow
				bits := math.Float32bits((far[col+1]-far[col])-(near[col+1]-near[col])+least) &^ 1
				if north[col] != Empty && north[col+1] != Empty && south[col] != Empty && south[col+1] != Empty {
					bits |= 1
				}
				twists[col] = math.Float32frombits(bits)
			}
		}
	})
	return f.twists
}

// A patch is the surface between four centres. The coordinates u and v count cells from the first centre
// of the field, to the east and to the south.
type patch struct {
	left, top                 float64
	base, perU, perV, perBoth float64
}

// patchAt returns the one of a cell's four patches that is nearest to a place.
func (f *Field) patchAt(col, row int, u, v float64) patch {
	if u < float64(col) {
		col--
	}
	if v < float64(row) {
		row--
	}
	at := func(east, south int) float64 { return float64(f.Vertices.At(col+east+1, row+south+1)) }
	base := at(0, 0)
	return patch{float64(col), float64(row), base, at(1, 0) - base, at(0, 1) - base, (at(1, 1) - at(0, 1)) - (at(1, 0) - base)}
}

func (p patch) height(u, v float64) float64 {
	perU, _ := p.slopes(u, v)
	return p.base + float64(perU*(u-p.left)) + float64(p.perV*(v-p.top))
}

func (p patch) slopes(u, v float64) (perU, perV float64) {
	return p.perU + float64(p.perBoth*(v-p.top)), p.perV + float64(p.perBoth*(u-p.left))
}

func (f *Field) uv(at frame.Vec) (u, v float64) { return at.X/f.Side[0] - 0.5, -at.Y/f.Side[1] - 0.5 }

// heightAt returns the top of a cell at a place in it, or -Inf for a hole.
func (f *Field) heightAt(col, row int, at frame.Vec) float64 {
	top := f.Top.At(col, row)
	if f.Vertices == nil || top == Empty {
		return float64(top)
	}
	u, v := f.uv(at)
	return f.patchAt(col, row, u, v).height(u, v)
}

// Surface returns the upward unit normal of a cell's terrain at a place, and how far the place is above it.
func (f *Field) Surface(cell int, at frame.Vec) (normal frame.Vec, clearance float64) {
	u, v := f.uv(at)
	p := f.patchAt(cell%f.Top.Size[0], cell/f.Top.Size[0], u, v)
	perU, perV := p.slopes(u, v)
	normal, _ = frame.V(-perU/f.Side[0], perV/f.Side[1], 1).Unit()
	return normal, at.Z - p.height(u, v)
}

// meetTerrain notes where a stretch of the line that is over a cell is first and last below the surface.
func (f *Field) meetTerrain(t *Tracer, col, row int, enter, leave float64) {
	u, v := f.uv(t.From)
	paceU, paceV := t.Heading.X/f.Side[0], -t.Heading.Y/f.Side[1]
	cuts := ordered(enter, (float64(col)-u)/paceU, (float64(row)-v)/paceV, leave)
	first, last := math.Inf(1), math.Inf(-1)
	for i, from := range cuts[:3] {
		length := cuts[i+1] - from
		if length == 0 {
			continue
		}
		u, v := u+float64(from*paceU), v+float64(from*paceV)
		p := f.patchAt(col, row, u+float64(length/2*paceU), v+float64(length/2*paceV))
		perU, perV := p.slopes(u, v)
		clearance := parabola{
			-p.perBoth * paceU * paceV,
			t.Heading.Z - float64(perU*paceU) - float64(perV*paceV),
			t.From.Z + t.Lift + float64(from*t.Heading.Z) - p.height(u, v),
		}
		in, out := clearance.negative(length)
		if in > out && cuts[i+1] >= t.Leave && t.Heading.Z < 0 && clearance.at(length) < t.Tol/8 { // it lies in the floor
			in, out = length, length
		}
		first, last = min(first, from+in), max(last, from+out)
	}
	if first <= last {
		t.block(row*f.Top.Size[0]+col, first, last)
	}
}

// ordered returns two ends and, in order, two numbers moved to between them. A NaN goes to the low end.
func ordered(low, a, b, high float64) [4]float64 {
	between := func(x float64) float64 {
		if x > low {
			return min(x, high)
		}
		return low
	}
	a, b = between(a), between(b)
	return [...]float64{low, min(a, b), max(a, b), high}
}

// A parabola is a s² + b s + c.
type parabola struct{ a, b, c float64 }

func (p parabola) at(s float64) float64 { return float64((float64(p.a*s)+p.b)*s) + p.c }

// negative returns the first and the last s from 0 to length at which it is below zero, or +Inf and -Inf.
func (p parabola) negative(length float64) (first, last float64) {
	k := -(p.b + math.Copysign(math.Sqrt(float64(p.b*p.b)-float64(4*p.a*p.c)), p.b)) / 2
	cuts := ordered(0, k/p.a, p.c/k, length)
	first, last = math.Inf(1), math.Inf(-1)
	for i, from := range cuts[:3] {
		if to := cuts[i+1]; from < to && p.at((from+to)/2) < 0 {
			first, last = min(first, from), to
		}
	}
	return first, last
}
