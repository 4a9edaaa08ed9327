package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/absorb"
)

// Absorb answers with the light on each object or group, under the weightings that are a flux, so without sun_hours.
// It returns the balance of the straight light under the first, summed over any intervals, and notes that of each band.
func (j *Job) Absorb(ctx context.Context, w *World, o option.Absorb, s Sky, sink Sink) (_ absorb.Balance, err error) {
	if o.By == "surface" && !w.Scene.HasSurfaces() {
		return absorb.Balance{}, errors.New(j.spelled("--by surface needs CityJSON with semantic surfaces, and the scene has none"))
	}
	if o.Patch != nil {
		if w, err = j.patched(ctx, w, *o.Patch); err != nil {
			return absorb.Balance{}, err
		}
	}
	grid, err := j.Grid(ctx, w)
	if err != nil {
		return absorb.Balance{}, err
	}
	if s, err = j.orient(ctx, w, s, false); err != nil {
		return absorb.Balance{}, err
	}
	j.checks(w, grid).Faces()
	j.warnOfHiddenFloor(w, &s)
	s.series = withoutPlain(s.series)
	a := &absorption{mixer: mixer{Sky: &s, workers: j.Stats.Workers}, scene: w.Scene, sink: sink, total: w.Objects(), Absorb: o, places: map[[2]string]int{}}
	take := a.listObjects
	if o.By != "object" {
		take = a.addToGroups
	}
	if err := cmp.Or(a.checkNames(), a.checkRoom()); err != nil {
		return absorb.Balance{}, err
	}
	opts := absorb.Options{Watch: j.Watch(s.reach), Samples: o.Samples, Optics: j.opticsOf(w, &s), Error: *cmp.Or(s.wanted, new(0.0))}
	if s.under != nil {
		opts.ScatterUnder = s.under.Parts
	}
	stop := Stopwatch(&j.Stats.TraceSeconds)
	opts.EachPlacing = func(placing int, light *absorb.Light) error {
		stop()
		defer func() { stop = Stopwatch(&j.Stats.TraceSeconds) }()
		return take(placing, light)
	}
	light, err := absorb.Measure(ctx, &w.Scene.Scene, grid, s.series.Parts, opts)
	if stop(); err != nil {
		return absorb.Balance{}, err
	}
	if j.Stats.Trapped += light.Trapped; o.By == "object" {
		return j.balance(&s, light), a.flushObjects()
	}
	if !w.Scene.HasGroups() {
		j.Warn("no object has a label, so all are one group; labels come from a group or species column, or an OBJ group")
	}
	return j.balance(&s, light), a.listGroups()
}

// BalanceParts are the starts of the keys of a band's balance among [Stats.Scattering], as in incoming_nir.
var BalanceParts = [...]string{"incoming", "objects", "floor", "leaving"}

func (j *Job) balance(s *Sky, light *absorb.Light) absorb.Balance {
	parts := func(l *absorb.Light, weighting int) [len(BalanceParts)]float64 {
		b := l.Balances[weighting]
		return [...]float64{b.Incoming, b.Objects, b.Floor, append(l.Leaving, make([]float64, weighting+1)...)[weighting]}
	}
	var straight [len(BalanceParts)]float64
	for i, name := range BalanceParts {
		straight[i] = overTime(s.series.Mixes[0], func(part int) float64 { return parts(light, part)[i] })
		for band, ending := range s.Bands() {
			l, first := light.Band(band), len(light.Balances)
			j.noteScattering(name+"_"+ending, overTime(s.series.Mixes[0], func(part int) float64 { return parts(l, part)[i] })+
				overTime(s.under.Mixes[0], func(part int) float64 { return parts(l, first+part)[i] }))
		}
	}
	if s.under != nil {
		j.noteScattering(StandardError, light.Error)
	}
	return absorb.Balance{Incoming: straight[0], Objects: straight[1], Floor: straight[2]}
}

// absorption takes the light on the objects that a scene's files list: its own, and then those of each placing.
type absorption struct {
	mixer
	option.Absorb
	scene *load.Scene
	sink  Sink
	total int // objects

	// The rows that are still to be handed on: objects, or else groups.
	objects []object
	groups  []group
	places  map[[2]string]int // among the groups, by label and surface
	organs  bool              // some group is one
	catches []absorb.Catch    // by row, and then as [absorption.catchesOf] has them
}

// width returns the number of catches of a row: under each part of the sky, and for each band under those and the scattered parts.
func (a *absorption) width() (straight, inBand, all int) {
	straight = len(a.series.Parts.Weightings)
	if a.under == nil {
		return straight, 0, straight
	}
	inBand = straight + len(a.under.Parts.Weightings)
	return straight, inBand, straight + a.allBands()*inBand
}

func (a *absorption) checkRoom() error {
	const mostSums = 1 << 29 // of 16 bytes
	straight, inBand, _ := a.width()
	if sums := straight + 2*a.allBands()*max(inBand-straight, 0); sums > 8 && int64(a.scene.Len())*int64(sums) > mostSums {
		return fmt.Errorf("%s would need over 8 GB for so many skies, intervals and bands; ask for fewer at a time", Counted(a.scene.Len(), "object"))
	}
	return nil
}

// checkNames refuses a band that is called as a sky is.
func (a *absorption) checkNames() error {
	straight, inBands := a.catchColumns(nil)
	var names []string
	for _, c := range append(straight, inBands...) {
		names = append(names, c.Name)
	}
	return checkUnique(names)
}

func checkUnique(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			return errors.New("two columns would be called " + name + "; give the band another name")
		}
		seen[name] = true
	}
	return nil
}

// catchesOf appends those of an object. It counts a tree with its trunk.
func (a *absorption) catchesOf(catches []absorb.Catch, light *absorb.Light, o load.Object) []absorb.Catch {
	for band := -1; band < a.allBands(); band++ {
		l := light
		if band >= 0 {
			l = light.Band(band)
		}
		for weighting := range l.Balances {
			catch := l.Of(o.Shape, o.Index, weighting)
			if o.Trunk >= 0 {
				catch = catch.Plus(l.Of(soa.Cone, o.Trunk, weighting))
			} else if o.Shape == soa.Terrain && band == len(a.Bands()) {
				catch.Intercepted = catch.Area * catch.Front // and not only what it absorbs
			}
			catches = append(catches, catch)
		}
	}
	return catches
}

func (a *absorption) listObjects(placing int, light *absorb.Light) error {
	_, _, width := a.width()
	together := min(runLength, a.mixedTogether(), max(1<<20/width, 1))
	for o := range partOf(a.scene, placing).Objects() {
		if len(a.objects) == together {
			if err := a.flushObjects(); err != nil {
				return err
			}
		}
		a.objects, a.catches = append(a.objects, object{o.Shape, o.Index, placing}), a.catchesOf(a.catches, light, o)
	}
	return nil
}

func (a *absorption) flushObjects() error {
	of := func(row int) object { return a.objects[row/a.Intervals()] }
	corners := func(row int) [3]soa.Vec { return of(row).corners(a.scene) }
	after := lastColumns(a.scene, of)
	if a.scene.HasSurfaces() {
		after = append(after, Column{Name: "surface", Text: func(row int) string { return of(row).surface(a.scene) }})
	}
	if a.Patch != nil {
		after = append(after, placeColumns(corners)...)
	}
	err := a.list(objectColumns(a.scene, of), a.catches, after, len(a.objects), a.total, corners)
	a.objects, a.catches = a.objects[:0], a.catches[:0]
	return err
}
