package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
)

// The measures of a level, in metres.
const (
	roomPitch  = 16 // from centre to centre
	doorWidth  = 2
	doorHeight = 2.5
	stepHeight = 0.25
)

var (
	upward  = vec.New(0, 0, 1)
	compass = [4]vec.V{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
)

// A room is a box, with a door in the middle of some of its walls.
type room struct {
	centre vec.V      // of the floor
	reach  [2]float64 // from the centre to the walls, along x and y
	height float64
	doors  [4]bool // in the order of the compass
}

// level is the inside of a game's building: a square of rooms that corridors and stairs join.
// A wall is two large triangles, and most triangles are in small props. One room in three has no roof.
func level(w *World, rng *rand.Rand, triangles int) {
	const trianglesPerRoom = 2500
	side := max(1, int(math.Round(math.Sqrt(float64(triangles)/trianglesPerRoom))))
	across := boundary.Absorptive(0, float64(side*roomPitch))
	w.Box = boundary.Box{X: across, Y: across, Z: boundary.Absorptive(-1, 9)}

	rooms := make([]room, side*side)
	for i := range rooms {
		rooms[i] = newRoom(rng, i%side, i/side)
	}
	for i := range rooms {
		// Every row is joined from west to east, so one corridor is enough to reach the next row.
		col, row := i%side, i/side
		if col+1 < side {
			w.addCorridor(&rooms[i], &rooms[i+1], 0)
		}
		if row+1 < side && (col == 0 || rng.IntN(2) == 0) {
			w.addCorridor(&rooms[i], &rooms[i+side], 1)
		}
	}
	for i := range rooms {
		w.addRoom(&rooms[i], i%3 != 0)
		w.addPillars(&rooms[i])
	}
	for w.Scene.Len() < triangles {
		w.addProp(rng, &rooms[rng.IntN(len(rooms))])
	}

	indoors := func(rng *rand.Rand) vec.V {
		r := &rooms[rng.IntN(len(rooms))]
		return r.onFloor(rng).Plus(upward.Times(between(rng, 0.1, r.height-0.1)))
	}
	w.mapHeight = 3.3
	w.eye = func(rng *rand.Rand, _, _ int) vec.V { return indoors(rng) }
	w.gaze = func(rng *rand.Rand, _ int) (from, dir vec.V) { return indoors(rng), vec.OnSphere(rng) }

	// The camera hangs in a corner of a middle room, and looks across the floor.
	middle := &rooms[side/2*side+(side-1)/2]
	corner := vec.New(0.3-middle.reach[0], 0.3-middle.reach[1], 2.2)
	w.view = view{from: middle.centre.Plus(corner), ahead: vec.New(1, 0.5, -0.35)}
}

func newRoom(rng *rand.Rand, col, row int) room {
	return room{
		centre: vec.New((float64(col)+0.5)*roomPitch, (float64(row)+0.5)*roomPitch, float64(rng.IntN(9))*stepHeight),
		reach:  [2]float64{between(rng, 4, 6.5), between(rng, 4, 6.5)},
		height: between(rng, 3.5, 6),
	}
}

// wallFoot returns the middle of a wall's lower edge.
func (r *room) wallFoot(wall int) vec.V { return r.centre.Plus(compass[wall].Times(r.reach[wall%2])) }

// onFloor draws a place that is clear of the walls.
func (r *room) onFloor(rng *rand.Rand) vec.V {
	return r.centre.Plus(vec.New(between(rng, -0.9, 0.9)*r.reach[0], between(rng, -0.9, 0.9)*r.reach[1], 0))
}

func (w *World) addRoom(r *room, roofed bool) {
	corner := r.centre.Minus(vec.New(r.reach[0], r.reach[1], 0))
	east, north := vec.New(2*r.reach[0], 0, 0), vec.New(0, 2*r.reach[1], 0)
	height := upward.Times(r.height)
	w.addQuad(corner, east, north)
	if roofed {
		w.addQuad(corner.Plus(height), east, north)
	}
	for wall, hasDoor := range r.doors {
		foot, along := r.wallFoot(wall), compass[(wall+1)%4]
		addPanel := func(from, to, bottom float64) {
			start := foot.Plus(along.Times(from)).Plus(upward.Times(bottom))
			w.addQuad(start, along.Times(to-from), upward.Times(r.height-bottom))
		}
		half := r.reach[(wall+1)%2]
		if hasDoor {
			addPanel(-half, -doorWidth/2, 0)
			addPanel(-doorWidth/2, doorWidth/2, doorHeight)
			addPanel(doorWidth/2, half, 0)
		} else {
			addPanel(-half, half, 0)
		}
	}
}

// addCorridor joins a wall of one room to the facing wall of the next, with stairs if their floors differ.
func (w *World) addCorridor(from, to *room, wall int) {
	from.doors[wall] = true
	to.doors[wall+2] = true
	width := compass[wall+1].Times(doorWidth)
	start := from.wallFoot(wall).Minus(width.Times(0.5))
	run := to.wallFoot(wall + 2).Minus(from.wallFoot(wall))

	sunk, height := start.Minus(upward.Times(stepHeight)), upward.Times(doorHeight+stepHeight)
	w.addQuad(sunk, run, height)
	w.addQuad(sunk.Plus(width), run, height)
	w.addQuad(sunk.Plus(height), run, width)

	steps := int(math.Abs(run.Z) / stepHeight)
	tread := vec.New(run.X, run.Y, 0).Times(1 / float64(steps+1))
	riser := upward.Times(math.Copysign(stepHeight, run.Z))
	for range steps {
		w.addQuad(start, tread, width)
		w.addQuad(start.Plus(tread), riser, width)
		start = start.Plus(tread).Plus(riser)
	}
	w.addQuad(start, tread, width)
}

func (w *World) addPillars(r *room) {
	for _, towards := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		foot := r.centre.Plus(vec.New(towards[0]*r.reach[0]/2, towards[1]*r.reach[1]/2, 0))
		w.addPrism(foot, 0.35, r.height, 16, 0)
	}
}

// addProp puts a crate or a round pot on the floor.
func (w *World) addProp(rng *rand.Rand, r *room) {
	foot, radius := r.onFloor(rng), between(rng, 0.15, 0.4)
	if rng.IntN(2) == 0 {
		centre := foot.Plus(upward.Times(radius))
		w.addGlobe(2+rng.IntN(3), func(dir vec.V) vec.V { return centre.Plus(dir.Times(radius)) })
		return
	}
	top := w.addPrism(foot, radius, between(rng, 0.3, 1.2), 4, rng.Float64())
	w.addQuad(top[0], top[1].Minus(top[0]), top[3].Minus(top[0]))
}

// addPrism adds the sides of an upright prism, turned by a share of a full turn. It returns the upper corners.
func (w *World) addPrism(foot vec.V, radius, height float64, sides int, turn float64) (top []vec.V) {
	corner := func(i int) vec.V {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i%sides)/float64(sides)))
		return foot.Plus(vec.New(cos, sin, 0).Times(radius))
	}
	for i := range sides {
		w.addQuad(corner(i), corner(i+1).Minus(corner(i)), upward.Times(height))
		top = append(top, corner(i).Plus(upward.Times(height)))
	}
	return top
}
