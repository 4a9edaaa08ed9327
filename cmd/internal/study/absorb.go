package study

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Absorb answers with the light on each object or group, under the weightings that are a flux, so
// without sun_hours. It returns the balance under the first.
func (j *Job) Absorb(ctx context.Context, w *World, o option.Absorb, s Sky, sink Sink) (absorb.Balance, error) {
	grid, err := j.Grid(ctx, w)
	if err != nil {
		return absorb.Balance{}, err
	}
	if s, err = j.orient(w, s, false); err != nil {
		return absorb.Balance{}, err
	}
	j.checks(w, grid).Faces()
	s.Sky = &sky.Sky{Dirs: s.Dirs, Weightings: slices.DeleteFunc(slices.Clone(s.Weightings), func(w sky.Weighting) bool { return w.Plain })}
	a := &absorption{names: s.Names(), scene: w.Scene, sink: sink, total: w.Objects(), places: map[string]int{}}
	take := a.listObjects
	if o.By == "group" {
		take = a.addToGroups
	}
	stop := Stopwatch(&j.Stats.TraceSeconds)
	light, err := absorb.Measure(ctx, &w.Scene.Scene, grid, s.Sky, absorb.Options{
		Watch: j.Watch(s.reach), Samples: o.Samples,
		Each: func(placing int, light *absorb.Light) error {
			stop()
			defer func() { stop = Stopwatch(&j.Stats.TraceSeconds) }()
			return take(placing, light)
		},
	})
	if stop(); err != nil {
		return absorb.Balance{}, err
	}
	if j.Stats.Trapped += light.Trapped; o.By != "group" {
		return light.Balances[0], a.flushObjects()
	}
	if !w.Scene.HasGroups() {
		j.Warn("no object has a label, so all are one group; labels come from a group or species column, or an OBJ group")
	}
	return light.Balances[0], a.listGroups()
}

// absorption takes the light on the objects that a scene's files list: its own, and then those of each placing.
type absorption struct {
	names []string // of the weightings
	scene *load.Scene
	sink  Sink
	total int // objects

	// The rows that are still to be handed on: objects, or else groups.
	objects []object
	groups  []group
	places  map[string]int // among the groups
	catches []absorb.Catch // by row and weighting
}

type group struct {
	label   string
	objects int
}

// catchOf counts a tree with its trunk.
func catchOf(light *absorb.Light, o load.Object, weighting int) absorb.Catch {
	catch := light.Of(o.Shape, o.Index, weighting)
	if o.Trunk >= 0 {
		return catch.Plus(light.Of(soa.Cone, o.Trunk, weighting))
	}
	return catch
}

func (a *absorption) listObjects(placing int, light *absorb.Light) error {
	for o := range partOf(a.scene, placing).Objects() {
		if len(a.objects) == runLength {
			if err := a.flushObjects(); err != nil {
				return err
			}
		}
		a.objects = append(a.objects, object{o.Shape, o.Index, placing})
		for weighting := range a.names {
			a.catches = append(a.catches, catchOf(light, o, weighting))
		}
	}
	return nil
}

func (a *absorption) flushObjects() error {
	of := func(row int) object { return a.objects[row] }
	err := a.sink(Rows{slices.Concat(objectColumns(a.scene, of), a.catchColumns(), lastColumns(a.scene, of)), len(a.objects), a.total})
	a.objects, a.catches = a.objects[:0], a.catches[:0]
	return err
}

// addToGroups sums the objects by label, in the order of first appearance.
func (a *absorption) addToGroups(placing int, light *absorb.Light) error {
	for o := range partOf(a.scene, placing).Objects() {
		label := object{o.Shape, o.Index, placing}.group(a.scene)
		place, known := a.places[label]
		if !known {
			place, a.places[label] = len(a.groups), len(a.groups)
			a.groups, a.catches = append(a.groups, group{label: label}), append(a.catches, make([]absorb.Catch, len(a.names))...)
		}
		a.groups[place].objects++
		sums := a.catches[place*len(a.names):]
		for weighting := range a.names {
			sums[weighting] = sums[weighting].Plus(catchOf(light, o, weighting))
		}
	}
	return nil
}

func (a *absorption) listGroups() error {
	columns := append([]Column{
		{Name: "group", Text: func(row int) string { return a.groups[row].label }},
		{Name: "objects", Int: func(row int) int { return a.groups[row].objects }},
	}, a.catchColumns()...)
	return a.sink(Rows{columns, len(a.groups), len(a.groups)})
}

// catchColumns returns area, and then front, back and intercepted for each weighting. All but the
// first carry its name.
func (a *absorption) catchColumns() (columns []Column) {
	add := func(name string, weighting int, part func(absorb.Catch) float64) {
		if weighting > 0 {
			name += "_" + a.names[weighting]
		}
		columns = append(columns, Column{Name: name, Digits: Share, Number: func(row int) float64 {
			c := a.catches[row*len(a.names)+weighting]
			if c.Area == 0 {
				c.Front, c.Back = math.NaN(), math.NaN()
			}
			return part(c)
		}})
	}
	add("area", 0, func(c absorb.Catch) float64 { return c.Area })
	for weighting := range a.names {
		add("front", weighting, func(c absorb.Catch) float64 { return c.Front })
		add("back", weighting, func(c absorb.Catch) float64 { return c.Back })
		add("intercepted", weighting, func(c absorb.Catch) float64 { return c.Intercepted })
	}
	return columns
}
