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
	stop := Stopwatch(&j.Stats.TraceSeconds)
	light, err := absorb.Measure(ctx, &w.Scene.Scene, grid, s.Sky, absorb.Options{Watch: j.Watch(s.reach), Samples: o.Samples})
	if stop(); err != nil {
		return absorb.Balance{}, err
	}
	j.Stats.Trapped += light.Trapped
	a := absorption{light, s.Names(), w.Scene}
	if o.By != "group" {
		return light.Balances[0], a.listObjects(sink)
	}
	if !w.Scene.HasGroups() {
		j.Warn("no object has a label, so all are one group; labels come from a group or species column, or an OBJ group")
	}
	return light.Balances[0], a.listGroups(sink)
}

// absorption is the light on the objects that a scene's files list.
type absorption struct {
	light *absorb.Light
	names []string // of the weightings
	scene *load.Scene
}

// of counts a tree with its trunk.
func (a absorption) of(o load.Object, weighting int) absorb.Catch {
	catch := a.light.Of(o.Shape, o.Index, weighting)
	if o.Trunk >= 0 {
		return catch.Plus(a.light.Of(soa.Cone, o.Trunk, weighting))
	}
	return catch
}

func (a absorption) listObjects(sink Sink) error {
	var run []load.Object
	object := func(row int) (soa.Shape, int) { return run[row].Shape, run[row].Index }
	columns := slices.Concat(objectColumns(a.scene, object),
		a.catchColumns(func(row, weighting int) absorb.Catch { return a.of(run[row], weighting) }), idColumn(a.scene, object))
	total := 0
	for range a.scene.Objects() {
		total++
	}
	for o := range a.scene.Objects() {
		if run = append(run, o); len(run) == runLength {
			if err := sink(Rows{columns, len(run), total}); err != nil {
				return err
			}
			run = run[:0]
		}
	}
	return sink(Rows{columns, len(run), total})
}

// listGroups sums the objects by label, in the order of first appearance.
func (a absorption) listGroups(sink Sink) error {
	type group struct {
		label   string
		objects int
		catches []absorb.Catch // by weighting
	}
	var groups []group
	places := map[string]int{}
	for o := range a.scene.Objects() {
		label := a.scene.Group(o.Shape, o.Index)
		place, known := places[label]
		if !known {
			place, places[label] = len(groups), len(groups)
			groups = append(groups, group{label: label, catches: make([]absorb.Catch, len(a.names))})
		}
		g := &groups[place]
		g.objects++
		for weighting, sum := range g.catches {
			g.catches[weighting] = sum.Plus(a.of(o, weighting))
		}
	}
	columns := append([]Column{
		{Name: "group", Text: func(row int) string { return groups[row].label }},
		{Name: "objects", Int: func(row int) int { return groups[row].objects }},
	}, a.catchColumns(func(row, weighting int) absorb.Catch { return groups[row].catches[weighting] })...)
	return sink(Rows{columns, len(groups), len(groups)})
}

// catchColumns returns area, and then front, back and intercepted for each weighting. All but the
// first carry its name.
func (a absorption) catchColumns(catch func(row, weighting int) absorb.Catch) (columns []Column) {
	add := func(name string, weighting int, part func(absorb.Catch) float64) {
		if weighting > 0 {
			name += "_" + a.names[weighting]
		}
		columns = append(columns, Column{Name: name, Digits: Share, Number: func(row int) float64 {
			c := catch(row, weighting)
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
