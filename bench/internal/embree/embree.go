// Package embree is the peer: Embree 4, set up as someone who wanted it to win would set it up.
//
// Rays are relaunched at the walls, objects that overhang a periodic wall get wrapped copies, and
// the loops over rays are in C. Opaque triangles are Embree's own; leaf-filled ellipsoids are user
// geometry. It needs the build tag "embree". Without the tag, [Load] fails.
package embree

import "fmt"

// Quality is the effort that Embree puts into its tree.
type Quality int

// The qualities, numbered as in Embree. Medium is its default.
const (
	Low Quality = iota
	Medium
	High
)

func (q Quality) String() string { return [...]string{"low", "medium", "high"}[q] }

// Mode is a way to hand rays to Embree.
type Mode struct {
	Width    int // 1, 4, 8 or 16
	Coherent bool
}

// Modes lists the modes worth trying.
func Modes() []Mode {
	return []Mode{{1, false}, {8, false}, {16, false}, {4, true}, {8, true}, {16, true}}
}

func (m Mode) String() string {
	switch {
	case m.Width == 1:
		return "single rays"
	case m.Coherent:
		return fmt.Sprintf("coherent packets of %d", m.Width)
	}
	return fmt.Sprintf("packets of %d", m.Width)
}

// Point is a place or a direction in Embree's precision.
type Point [3]float32

// End is the end of one ray. It has the layout of its twin in C.
type End struct {
	Transmittance float32
	Primitive     int32 // Embree's own number for the hit; see [Scene.Row]
}

// Photons are those of one band that start from one of Tiles by Tiles parts of the top.
type Photons struct {
	Reflectance, Transmittance, Floor float64
	Tile, Tiles, N                    int
	Seed                              uint64
}

// Scene is a scene in Embree's hands. After Build, it serves any number of goroutines. No ray may
// be able to go on for ever.
type Scene interface {
	// Build makes the tree. It is all that a race of builds times.
	Build() error

	// Bytes returns what Embree's memory monitor counts: the tree, and the objects it refers to.
	Bytes() (tree, objects int64)

	// Cast traces rays to their first hit, or else to any hit.
	Cast(mode Mode, firstHit bool, from, dir []Point, ends []End)

	// CastFrom traces rays from one eye to their first hit.
	CastFrom(mode Mode, eye Point, dirs []Point, ends []End)

	// Watch sets each eye's sum to its transmittance added over all directions. A packet holds
	// eyes that look one way.
	Watch(mode Mode, eyes, dirs []Point, sums []float32)

	// WatchByEye is Watch with packets of directions from one eye.
	WatchByEye(mode Mode, eyes, dirs []Point, sums []float32)

	// Shoot follows photons through triangles between periodic sides, and adds to the counts
	// of those that stop them. There are as many counts as Primitives returns.
	Shoot(job Photons, headings []Point, counts []uint32)
	Primitives() int

	// Row returns the row in the scene of the first triangle hit, if that was asked for, or -1.
	Row(end End) int

	// Close frees the scene.
	Close()
}

// Instancing is a way to hand placings to Embree.
type Instancing struct {
	Quality  Quality
	Array    bool // they are one instance array
	Dynamic  bool // the scene has that flag
	LevelToo bool // the scene's own triangles are one more instance
}

func (i Instancing) String() string {
	text := i.Quality.String() + " quality"
	for k, set := range [...]bool{i.Array, i.Dynamic, i.LevelToo} {
		if set {
			text += [...]string{", an instance array", ", dynamic", ", the level as an instance"}[k]
		}
	}
	return text
}

// Placed is a scene whose placings can move.
type Placed interface {
	Scene

	// Move takes what [Matrices] returns. Build must follow.
	Move(matrices []float32)
}
