package shape

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// The functions here append the pieces of a solid with metric sizes. One without volume has none.

// Workspace is the spare capacity in which they work without growing the slice.
const Workspace = 12

// thinnest keeps the squares of a piece's axes finite. It is far below what a gaze can resolve.
const thinnest = 1e-20

var girths = [...][3]float64{
	soa.Ellipsoidal:  {1, 0, -1},
	soa.Paraboloidal: {1, -1, 0},
	soa.Conical:      {1, -2, 1},
	soa.Cylindrical:  {1, 0, 0},
}

// Upright appends a body with a profile, whose site is the centre of its widest section. It reaches
// back and forth along each axis by the given lengths.
func Upright(pieces []Piece, profile soa.Profile, back, forth frame.Triple) []Piece {
	first := len(pieces)
	pieces = append(pieces, Piece{Girth: girths[profile]})
	for a := range 3 {
		type half struct{ size, low, high float64 }
		halves := []half{{back[a], -1, 0}, {forth[a], 0, 1}}
		if back[a] == forth[a] {
			halves = []half{{forth[a], -1, 1}}
		}
		whole := len(pieces)
		for _, h := range halves {
			for i := first; i < whole && h.size > thinnest; i++ {
				p := pieces[i]
				p.Axes[a], p.Low[a], p.High[a] = frame.Along(a).Times(1/h.size), h.low, h.high
				pieces = append(pieces, p)
			}
		}
		pieces = append(pieces[:first], pieces[whole:]...)
	}
	return pieces
}

// Cone appends a round body whose site is the centre of its base, and whose tip is at the end of axis.
func Cone(pieces []Piece, axis frame.Vec, baseRadius, tipRadius float64) []Piece {
	length, radius := axis.Len(), max(baseRadius, tipRadius)
	if length <= thinnest || radius <= thinnest {
		return pieces
	}
	along := axis.Times(1 / length)
	x, y := along.Across()
	base, taper := baseRadius/radius, (tipRadius-baseRadius)/radius
	return append(pieces, Piece{
		Axes:  [3]frame.Vec{x.Times(1 / radius), y.Times(1 / radius), along.Times(1 / length)},
		Girth: [3]float64{base * base, 2 * base * taper, taper * taper},
		Low:   frame.Triple{-1, -1, 0},
		High:  frame.Triple{1, 1, 1},
	})
}

// Capsule appends a cylinder with round ends, whose site is the centre of one end. That of the other is
// at the end of axis.
func Capsule(pieces []Piece, axis frame.Vec, radius float64) []Piece {
	if radius <= thinnest {
		return pieces
	}
	along, ok := axis.Unit()
	if !ok {
		along = frame.Along(2)
	}
	x, y := along.Across()
	first := Piece{
		Axes:  [3]frame.Vec{x.Times(1 / radius), y.Times(1 / radius), along.Times(1 / radius)},
		Girth: girths[soa.Ellipsoidal],
		Low:   frame.Triple{-1, -1, -1},
		High:  frame.Triple{1, 1, 0},
	}
	second := first
	second.Origin, second.Low[2], second.High[2] = axis, 0, 1
	return append(Cone(pieces, axis, radius, radius), first, second)
}

// cuboidSide is where a cuboid's sides cut the cylinder that holds it, which they leave nothing of.
const cuboidSide = 0.5

// Cuboid appends a box whose site is its centre. Its sides have the given lengths along three unit axes.
func Cuboid(pieces []Piece, axes [3]frame.Vec, sides frame.Vec) []Piece {
	if sides.Least() <= thinnest {
		return pieces
	}
	return append(pieces, Piece{
		Axes:  [3]frame.Vec{axes[0].Times(2 * cuboidSide / sides.X), axes[1].Times(2 * cuboidSide / sides.Y), axes[2].Times(2 / sides.Z)},
		Girth: girths[soa.Cylindrical],
		Low:   frame.Triple{-cuboidSide, -cuboidSide, -1},
		High:  frame.Triple{cuboidSide, cuboidSide, 1},
	})
}
