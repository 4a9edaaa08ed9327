package soa

import "math"

// Ground returns the height of the highest column or terrain at a point, or NaN if there is none. A point
// on an edge between two cells is in the one to the east or to the south.
func (s *Scene) Ground(x, y float64) float64 {
	height, _ := s.ground(x, y)
	return height
}

// GroundNormal returns the upward unit normal of the [Scene.Ground]. It is straight up but on terrain,
// and on a crease of that it is between those of the two sides.
func (s *Scene) GroundNormal(x, y float64) Vec {
	_, f := s.ground(x, y)
	if f == nil || !f.Smooth {
		return Vec{Z: 1}
	}
	const step = 1.0 / 256 // of a cell
	col, row := f.cellAt(x, y)
	east := (f.smoothAt(col+step, row) - f.smoothAt(col-step, row)) / (2 * step * f.CellX)
	north := (f.smoothAt(col, row-step) - f.smoothAt(col, row+step)) / (2 * step * f.CellY)
	length := math.Sqrt(float64(east*east) + float64(north*north) + 1)
	return Vec{X: (0 - east) / length, Y: (0 - north) / length, Z: 1 / length}
}

func (s *Scene) ground(x, y float64) (height float64, field *HeightField) {
	height = math.NaN()
	for i := range s.HeightFields {
		if top := s.HeightFields[i].topAt(x, y); top > height || math.IsNaN(height) && !math.IsNaN(top) {
			height, field = top, &s.HeightFields[i]
		}
	}
	return height, field
}

// cellAt counts cells from the north-west corner.
func (f *HeightField) cellAt(x, y float64) (col, row float64) {
	return (x - f.West) / f.CellX, (f.North - y) / f.CellY
}

func (f *HeightField) topAt(x, y float64) float64 {
	const epsilon = 1e-6 // of a cell, so that rounding puts no point of an outer edge outside
	col, row := f.cellAt(x, y)
	if !f.HasTop() || !(min(col, row) >= -epsilon && col <= float64(f.Cols)+epsilon && row <= float64(f.Rows)+epsilon) {
		return math.NaN()
	}
	top := f.TopOf(min(int(row), f.Rows-1)*f.Cols + min(int(col), f.Cols-1))
	if !f.Smooth || math.IsNaN(top) {
		return top
	}
	return f.smoothAt(col, row)
}

// smoothAt is bilinear between the four centres around a place.
func (f *HeightField) smoothAt(col, row float64) float64 {
	left, top := math.Floor(col-0.5), math.Floor(row-0.5)
	c, r := int(left), int(top)
	corners := [4]float64{math.NaN()}
	if c >= 0 && r >= 0 && c+1 < f.Cols && r+1 < f.Rows {
		cell := r*f.Cols + c
		corners = [4]float64{f.TopOf(cell), f.TopOf(cell + 1), f.TopOf(cell + f.Cols), f.TopOf(cell + f.Cols + 1)}
	}
	if math.IsNaN(corners[0] + corners[1] + corners[2] + corners[3]) {
		corners = [4]float64{f.Vertex(c, r), f.Vertex(c+1, r), f.Vertex(c, r+1), f.Vertex(c+1, r+1)}
	}
	north, south := corners[0]+float64((corners[1]-corners[0])*(col-0.5-left)), corners[2]+float64((corners[3]-corners[2])*(col-0.5-left))
	return north + float64((south-north)*(row-0.5-top))
}

// Vertex returns the height of terrain over the centre of a cell, which may be a hole or lie beyond the
// edges. There the slopes of the cells beside it are carried on, and without such cells it is NaN.
func (f *HeightField) Vertex(col, row int) float64 {
	if top := f.top(col, row); !math.IsNaN(top) {
		return top
	}
	straight, diagonal := [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, [4][2]int{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}
	for _, sloping := range [...]bool{true, false} {
		for _, ways := range [...][4][2]int{straight, diagonal} {
			sum, count := 0.0, 0.0
			for _, way := range ways {
				height := f.top(col+way[0], row+way[1])
				if sloping {
					height += height - f.top(col+2*way[0], row+2*way[1])
				}
				if !math.IsNaN(height) {
					sum, count = sum+height, count+1
				}
			}
			if count > 0 {
				return sum / count
			}
		}
	}
	return math.NaN()
}

func (f *HeightField) top(col, row int) float64 {
	if col < 0 || col >= f.Cols || row < 0 || row >= f.Rows || !f.HasTop() {
		return math.NaN()
	}
	return f.TopOf(row*f.Cols + col)
}
