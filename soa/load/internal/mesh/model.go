package mesh

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// Model is a mesh with copies of other meshes.
type Model struct {
	Mesh
	Prototypes []*Mesh
	Copies     []Copy

	Code     int // of its coordinate system in EPSG's register, or zero
	Warnings []string
}

// Copy is one of a prototype. Its group takes the place of the prototype's, and its material is for faces that have none.
type Copy struct {
	Prototype int
	Transform
	Labels
}

// Transform is affine: where the unit vectors go, and then the origin.
type Transform [4]soa.Vec

// Identity moves nothing.
var Identity = Transform{{X: 1}, {Y: 1}, {Z: 1}}

func (t *Transform) turn(v soa.Vec) soa.Vec {
	return soa.Vec{
		X: dot(v, soa.Vec{X: t[0].X, Y: t[1].X, Z: t[2].X}),
		Y: dot(v, soa.Vec{X: t[0].Y, Y: t[1].Y, Z: t[2].Y}),
		Z: dot(v, soa.Vec{X: t[0].Z, Y: t[1].Z, Z: t[2].Z}),
	}
}

// Apply moves a point.
func (t *Transform) Apply(v soa.Vec) soa.Vec {
	v = t.turn(v)
	return soa.Vec{X: v.X + t[3].X, Y: v.Y + t[3].Y, Z: v.Z + t[3].Z}
}

// After returns the transform that does another first.
func (t *Transform) After(first Transform) Transform {
	return Transform{t.turn(first[0]), t.turn(first[1]), t.turn(first[2]), t.Apply(first[3])}
}

func (t *Transform) mirrors() bool { return dot(cross(t[0], t[1]), t[2]) < 0 }

// Similar returns the scale and the rotation that the transform is made of, if it only has such.
func (t *Transform) Similar() (scale float64, rotation soa.Rotation, ok bool) {
	const rounding = 2e-6 // of float32
	square := dot(t[0], t[0])
	for i := range 3 {
		if !(math.Abs(dot(t[i], t[i])-square) < rounding*square && math.Abs(dot(t[i], t[(i+1)%3])) < rounding*square) || t.mirrors() {
			return 0, rotation, false
		}
	}
	scale = math.Sqrt(square)
	x, y, z := t[0], t[1], t[2]
	// Each is the quaternion times one of its parts. The longest keeps most digits.
	return scale, slices.MaxFunc([]soa.Rotation{
		{W: scale + x.X + y.Y + z.Z, X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X},
		{W: y.Z - z.Y, X: scale + x.X - y.Y - z.Z, Y: x.Y + y.X, Z: z.X + x.Z},
		{W: z.X - x.Z, X: x.Y + y.X, Y: scale - x.X + y.Y - z.Z, Z: y.Z + z.Y},
		{W: x.Y - y.X, X: z.X + x.Z, Y: y.Z + z.Y, Z: scale - x.X - y.Y + z.Z},
	}, func(a, b soa.Rotation) int {
		length := func(r soa.Rotation) float64 { return max(math.Abs(r.W), math.Abs(r.X), math.Abs(r.Y), math.Abs(r.Z)) }
		return cmp.Compare(length(a), length(b))
	}), true
}

// Settle writes out the copies that are not to be placings: those of a prototype that is used once, and those
// that stretch or mirror it. If placings are not allowed, it is all of them. It adds no more than so many corners.
func (m *Model) Settle(placings bool, mostCorners int) error {
	uses, fits := make([]int, len(m.Prototypes)), make([]bool, len(m.Copies))
	for i, c := range m.Copies {
		if _, _, fits[i] = c.Similar(); fits[i] {
			uses[c.Prototype]++
		}
	}
	var kept, written []Copy
	corners := 0
	for i, c := range m.Copies {
		switch prototype := m.Prototypes[c.Prototype]; {
		case checkVertex(c.Transform[3]) != nil:
			return fmt.Errorf("a copy is at %v, which is no place", c.Transform[3])
		case prototype.Faces() == 0 || c.Transform[0] == soa.Vec{} && c.Transform[1] == soa.Vec{}: // a scale of zero hides a node
		case placings && fits[i] && uses[c.Prototype] > 1:
			kept = append(kept, c)
		default:
			written = append(written, c)
			if corners += len(prototype.corners); corners > mostCorners {
				return fmt.Errorf("its copies that cannot be placings come to over %d corners, too many for a file of its size", mostCorners)
			}
		}
	}
	for _, c := range written {
		if err := m.addCopy(m.Prototypes[c.Prototype], c); err != nil {
			return err
		}
	}
	m.Copies = kept
	return nil
}

func (m *Mesh) addCopy(prototype *Mesh, c Copy) error {
	var ring []soa.Vec
	start, groups := 0, prototype.groups
	for face, end := range prototype.ends {
		if len(groups) > 1 && groups[1].first == face {
			groups = groups[1:]
		}
		ring = ring[:0]
		for _, vertex := range prototype.corners[start:end] {
			ring = append(ring, c.Apply(prototype.vertices[vertex]))
		}
		if c.mirrors() { // so that the front stays outside
			slices.Reverse(ring)
		}
		labels := groups[0].Labels
		labels.Group, labels.Material = cmp.Or(c.Group, labels.Group), cmp.Or(labels.Material, c.Material)
		if err := m.AddFace(labels, ring); err != nil {
			return err
		}
		start = end
	}
	return nil
}

// AddFace takes its outline, and then any holes, which may run either way round.
func (m *Mesh) AddFace(labels Labels, outline []soa.Vec, holes ...[]soa.Vec) error {
	first := len(m.vertices)
	for _, v := range outline {
		m.addCorner(v)
	}
	// Each hole is joined to the first corner by a way there and back, which has no area.
	for i, winding := 0, windingOf(outline); i < len(holes) && len(outline) > 2; i++ {
		hole := slices.Clone(holes[i])
		if len(hole) < 3 {
			continue
		} else if dot(windingOf(hole), winding) > 0 {
			slices.Reverse(hole)
		}
		m.addCorner(outline[0])
		for _, v := range append(hole, hole[0]) {
			m.addCorner(v)
		}
	}
	for _, v := range m.vertices[first:] {
		if err := checkVertex(v); err != nil {
			return err
		}
	}
	return m.endFace(labels)
}

// windingOf returns a ring's normal, by Newell's sum.
func windingOf(ring []soa.Vec) (sum soa.Vec) {
	from := func(v soa.Vec) soa.Vec { return soa.Vec{X: v.X - ring[0].X, Y: v.Y - ring[0].Y, Z: v.Z - ring[0].Z} }
	for i := 2; i < len(ring); i++ {
		n := cross(from(ring[i-1]), from(ring[i]))
		sum = soa.Vec{X: sum.X + n.X, Y: sum.Y + n.Y, Z: sum.Z + n.Z}
	}
	return sum
}

func dot(a, b soa.Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

func cross(a, b soa.Vec) soa.Vec {
	return soa.Vec{X: float64(a.Y*b.Z) - float64(a.Z*b.Y), Y: float64(a.Z*b.X) - float64(a.X*b.Z), Z: float64(a.X*b.Y) - float64(a.Y*b.X)}
}
