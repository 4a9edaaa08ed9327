package play

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

const (
	cells       = 20
	level       = side / cells / 2.0 // the height of the balls and the gaze: mid-way up the lowest voxels
	leafDensity = 0.08
	longestGaze = 1000
)

// garden is the scene of the second view: a level slice through balls of leaves and of rock.
type garden struct {
	Side  float64 `json:"side"`
	Balls []ball  `json:"balls"`
	Door  door    `json:"door"`

	scene soa.Scene
	grids map[walls]*traverse.Grid // built when first asked for
}

type ball struct {
	Centre point   `json:"centre"`
	Radius float64 `json:"radius"`
	Leafy  bool    `json:"leafy"`
}

func newGarden() *garden {
	g := &garden{Side: side, grids: map[walls]*traverse.Grid{}, Balls: []ball{
		{point{52, 51}, 9, true}, {point{21, 84}, 7.5, true}, {point{80, 19}, 8, true},
		{point{98, 58}, 7, true}, {point{38, 9}, 5, true},
		{point{58, 80}, 5, false}, {point{22, 57}, 3.5, false}, {point{59, 26}, 4, false}, {point{86, 92}, 3, false},
	}}
	g.Door = door{Hinge: point{40, 36}, Width: 10, Thickness: 1, Shut: 130}
	for _, b := range g.Balls {
		if row := g.scene.Ellipsoids.AddSphere(b.Centre.raised(), b.Radius); b.Leafy {
			g.scene.Ellipsoids.SetLAD(row, leafDensity)
		}
	}
	return g
}

func (p point) raised() soa.Vec { return soa.Vec{X: p[0], Y: p[1], Z: level} }

func flat(v soa.Vec) point { return point{v.X, v.Y} }

type gazeQuestion struct {
	Eye, Aim point
	Range    float64
	Walls    walls
	Door     *float64 // how far it is open, in degrees; nil leaves it out
}

type gazeAnswer struct {
	Rules     [2][]float64 `json:"rules"` // where voxels meet, along x and along y
	Voxels    []voxel      `json:"voxels"`
	Hits      []hit        `json:"hits"`
	Crossings []crossing   `json:"crossings"`
	End       ending       `json:"end"`
	Seconds   float64      `json:"seconds"`
}

// pathPoint is a point of a gaze's path.
type pathPoint struct {
	At       point   `json:"at"`
	Distance float64 `json:"distance"`
}

type voxel struct {
	Low      point   `json:"low"`
	High     point   `json:"high"`
	From     point   `json:"from"`
	To       point   `json:"to"`
	Distance float64 `json:"distance"`
}

type hit struct {
	pathPoint
	Ball  int     `json:"ball"`  // -1 for the door
	Light float64 `json:"light"` // the share that is left after it
}

type crossing struct {
	pathPoint
	Wall wall `json:"wall"`
	axis int
}

type ending struct {
	pathPoint
	Reason string `json:"reason"`
}

func (g *garden) walk(ctx context.Context, q gazeQuestion) (*gazeAnswer, error) {
	if err := errors.Join(q.Eye.inWorld("eye"), q.Aim.inWorld("aim"), within("range", q.Range, 1, longestGaze)); err != nil {
		return nil, err
	}
	grid := g.grids[q.Walls]
	if grid == nil {
		var err error
		if grid, err = traverse.Build(ctx, &g.scene, q.Walls.box(), traverse.Options{Voxels: cells}); err != nil {
			return nil, err
		}
		g.grids[q.Walls] = grid
	}
	world := grid
	if q.Door != nil {
		var err error
		if world, err = g.Door.in(ctx, grid, *q.Door); err != nil {
			return nil, err
		}
	}
	gaze := traverse.Gaze{From: q.Eye.raised(), Dir: soa.Vec{X: q.Aim[0] - q.Eye[0], Y: q.Aim[1] - q.Eye[1]}, Range: q.Range}
	a := &gazeAnswer{Rules: rulesOf(grid), Voxels: []voxel{}, Hits: []hit{}, Crossings: []crossing{}}

	light, start := 1.0, time.Now()
	end := world.Walk(gaze, func(h traverse.Hit) bool {
		if h.Placed {
			h.Index = -1
		}
		light *= h.Transmittance
		a.Hits = append(a.Hits, hit{pathPoint{flat(h.At), h.Distance}, h.Index, light})
		return light > 0
	})
	a.Seconds = time.Since(start).Seconds()
	a.End = ending{pathPoint{flat(end.At), end.Distance}, end.Reason.String()}

	grid.Steps(gaze, func(v traverse.Step) bool { return a.step(v, q.Walls) })
	return a, nil
}

func rulesOf(grid *traverse.Grid) (rules [2][]float64) {
	for axis, dir := range []soa.Vec{{X: 1}, {Y: 1}} {
		grid.Steps(traverse.Gaze{From: point{level, level}.raised(), Dir: dir, Range: side - 2*level}, func(v traverse.Step) bool {
			rules[axis] = append(rules[axis], flat(v.Low)[axis])
			return true
		})
	}
	return rules
}

// step adds a voxel, and any wall that the gaze leaves it by. It reports whether the gaze goes on.
func (a *gazeAnswer) step(v traverse.Step, kinds walls) bool {
	const epsilon = side * traverse.Tolerance
	from, to := flat(v.From), flat(v.To)
	exit := v.Distance + math.Hypot(to[0]-from[0], to[1]-from[1])
	last := exit >= a.End.Distance-epsilon
	if last {
		to = a.End.At
	}
	a.Voxels = append(a.Voxels, voxel{flat(v.Low), flat(v.High), from, to, v.Distance})
	for axis, kind := range kinds {
		reached := to[axis] < min(from[axis], epsilon) || to[axis] > max(from[axis], side-epsilon)
		// Where a wall meets a corner of voxels, the gaze may reach it in one and again in the next.
		listed := slices.ContainsFunc(a.Crossings, func(c crossing) bool { return c.axis == axis && exit-c.Distance <= epsilon })
		if reached && !listed && (!last || kind == wall(boundary.Absorb)) {
			a.Crossings = append(a.Crossings, crossing{pathPoint{to, exit}, kind, axis})
		}
	}
	return !last
}
