package study

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// LightSink is a [Sink] that is also given the readings of each run, by weighting.
type LightSink func(rows Rows, readings [][]float64) error

// SkyWatch reads a table of eyes, and answers with x, y, z, a column per weighting, and any id. If a
// height is given, the table's z counts from that far above the ground.
func (j *Job) SkyWatch(ctx context.Context, w *World, path string, height *float64, s Sky, sink LightSink) error {
	table, err := j.readEyes(ctx, w, path, height)
	if err != nil {
		return err
	}
	if s, err = j.orient(w, s, table.Compass); err != nil {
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
	stop := Stopwatch(&j.Stats.TraceSeconds)
	light, err := grid.SkyWatch(ctx, eyes, s.Sky, j.Watch(s.reach))
	if stop(); err != nil {
		return err
	}
	j.Stats.Trapped += light.Trapped
	darkenUnderFloor(w.Scene, grid.Box(), eyes.At, light)
	spread(light, rows, table.At.Len())
	columns := append(Points("", Exact, table.At.At), s.columns(light)...)
	if table.ID != nil {
		columns = append(columns, Column{Name: "id", Text: func(row int) string { return table.ID[row] }})
	}
	return sink(Rows{columns, table.At.Len(), table.At.Len()}, light.Readings)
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
	eyes = &traverse.Eyes{Anywhere: true}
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
func darkenUnderFloor(scene *load.Scene, box boundary.Box, eyes soa.Vecs, light *traverse.Light) {
	for row := range eyes.Len() {
		if p := eyes.At(row); p.Z < box.Floor(p.X, p.Y) && p.Z < scene.Ground(p.X, p.Y) {
			for _, readings := range light.Readings {
				readings[row] = 0
			}
		}
	}
}

// spread moves the readings to their rows in a table, and leaves the others empty.
func spread(light *traverse.Light, rows []int, total int) {
	for i := 0; i < len(light.Readings) && len(rows) < total; i++ {
		all := slices.Repeat([]float64{math.NaN()}, total)
		for eye, row := range rows {
			all[row] = light.Readings[i][eye]
		}
		light.Readings[i] = all
	}
}

func (s Sky) columns(light *traverse.Light) (columns []Column) {
	for i, name := range s.Names() {
		columns = append(columns, Numbers(name, Share, light.Readings[i]))
	}
	return columns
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
