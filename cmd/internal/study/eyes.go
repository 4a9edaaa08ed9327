package study

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/scatter"
)

// SkyWatch reads a table of eyes, and answers with x, y, z, a column per weighting, any id and time, and the bands. If a
// height is given, the table's z counts from that far above the ground.
func (j *Job) SkyWatch(ctx context.Context, w *World, path string, height *float64, s Sky, sink LightSink) error {
	table, err := j.readEyes(ctx, w, path, height)
	if err != nil {
		return err
	}
	if s, err = j.orient(ctx, w, s, table.Compass); err != nil {
		return err
	}
	eyes, rows := j.watchers(w, table)
	if table.Compass {
		turn(eyes.Normal, s.north)
	}
	grid, err := j.gridIn(ctx, w, w.around(eyes.At))
	if err != nil {
		return err
	}
	j.checks(w, grid).Eyes(eyes.At)
	j.checks(w, grid).Sensors(eyes)
	if eyes.Normal.Len() > 0 {
		j.warnOfHiddenFloor(w, &s)
	}
	optics, m, total := j.opticsOf(w, &s), &mixer{Sky: &s, workers: j.Stats.Workers}, table.At.Len()
	for first, together := 0, s.watchTogether(total); first < total; first += together {
		end := min(first+together, total)
		from, _ := slices.BinarySearch(rows, first)
		to, _ := slices.BinarySearch(rows, end)
		some := &traverse.Eyes{At: cut(eyes.At, from, to), Normal: cut(eyes.Normal, from, to), Anywhere: true}
		light, _, err := j.watch(&s, first, end, total,
			func(o traverse.Watch) (*traverse.Light, error) { return grid.SkyWatch(ctx, some, s.series.Parts, o) },
			func(o scatter.Options) (*scatter.Light, error) {
				return scatter.Watch(ctx, &w.Scene.Scene, grid, some, s.under.Parts, optics, o)
			})
		if err != nil {
			return err
		}
		darkenUnderFloor(w.Scene, grid.Box(), some.At, &light)
		spread(&light, rows[from:to], first, end)
		places := func(eyeOf func(int) int) []Column {
			return Points("", Exact, func(row int) soa.Vec { return table.At.At(first + eyeOf(row)) })
		}
		ids := func(eyeOf func(int) int) []Column {
			if table.ID == nil {
				return nil
			}
			return []Column{{Name: "id", Text: func(row int) string { return table.ID[first+eyeOf(row)] }}}
		}
		if err := j.listEyes(m, light, total, places, ids, sink); err != nil {
			return err
		}
	}
	return nil
}

// cut returns some rows of a column, unless that is empty.
func cut(v soa.Vecs, first, end int) soa.Vecs {
	if v.Len() == 0 {
		return v
	}
	return soa.Vecs{X: v.X[first:end], Y: v.Y[first:end], Z: v.Z[first:end]}
}

// readEyes leaves a z of NaN where there is no ground to count from.
func (j *Job) readEyes(ctx context.Context, w *World, path string, height *float64) (*load.Eyes, error) {
	reader := load.ReadEyes
	if height != nil {
		reader = load.ReadEyesAboveGround
	}
	eyes, err := read(ctx, j, reader, path)
	if err != nil {
		return nil, err
	}
	j.warnAll(eyes.Warnings)
	ground := w.Scene.Box.Floor
	if len(w.Scene.HeightFields) > 0 {
		ground = w.Scene.Ground
	}
	for row := 0; height != nil && row < eyes.At.Len(); row++ {
		eyes.At.Z[row] += ground(eyes.At.X[row], eyes.At.Y[row]) + *height
	}
	return eyes, nil
}

// watchers returns the eyes that get a reading, and their rows in the table.
func (j *Job) watchers(w *World, table *load.Eyes) (eyes *traverse.Eyes, rows []int) {
	eyes = new(traverse.Eyes)
	groundless := 0
	for row := range table.At.Len() {
		if at := table.At.At(row); math.IsNaN(at.Z) {
			groundless++
		} else if !w.beyondGivenWall(at) {
			eyes.At.Add(at)
			if rows = append(rows, row); table.Normal.Len() > 0 {
				eyes.Normal.Add(table.Normal.At(row))
			}
		}
	}
	j.warnOfUnread(groundless, "where the surface has no data")
	j.warnOfUnread(table.At.Len()-len(rows)-groundless, "outside the box")
	return eyes, rows
}

// turn takes directions from the compass to a scene whose +Y has a bearing.
func turn(dirs soa.Vecs, north float64) {
	sin, cos := math.Sincos(north * math.Pi / 180)
	for row := range dirs.Len() {
		x, y := dirs.X[row], dirs.Y[row]
		dirs.X[row], dirs.Y[row] = float64(x*cos)-float64(y*sin), float64(x*sin)+float64(y*cos)
	}
}

// darkenUnderFloor makes the ground of rasters solid to any depth.
func darkenUnderFloor(scene *load.Scene, box boundary.Box, eyes soa.Vecs, light *eyeLight) {
	for row := range eyes.Len() {
		if p := eyes.At(row); p.Z < box.Floor(p.X, p.Y) && p.Z < scene.Ground(p.X, p.Y) {
			for readings := range light.each {
				(*readings)[row] = 0
			}
		}
	}
}

// spread moves the readings to their rows, among those of a table from first up to end, and leaves the others empty.
func spread(light *eyeLight, rows []int, first, end int) {
	for readings := range light.each {
		if len(rows) == end-first {
			return
		}
		all := slices.Repeat([]float64{math.NaN()}, end-first)
		for eye, row := range rows {
			all[row-first] = (*readings)[eye]
		}
		*readings = all
	}
}

func (j *Job) warnOfUnread(eyes int, where string) {
	if eyes > 0 {
		j.Warn("no reading for " + Counted(eyes, "eye") + " " + where)
	}
}

// CheckEye warns if an eye that is not from a table is under the ground.
func (j *Job) CheckEye(w *World, grid *traverse.Grid, eye soa.Vec) {
	var at soa.Vecs
	at.Add(eye)
	j.checks(w, grid).Starts("eyes", at)
}
