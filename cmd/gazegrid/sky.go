package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa/load"
)

type skyCommand struct {
	Scenes []string `arg:"" optional:"" name:"scene" help:"${scenes}"`

	Eyes string     `group:"Eyes" xor:"eyes" placeholder:"FILE" help:"A table with x,y,z, and optionally id, and nx,ny,nz or tilt,azimuth."`
	Map  option.Map `embed:"" group:"Eyes"`

	Skies option.Skies `embed:"" group:"Sky" set:"skies=${eyeSkies}"`
	World option.Scene `embed:"" group:"Scene"`
	Job   jobFlags     `embed:"" group:"Output" set:"outputs=a .csv, or for a map also .png, .asc or .tif"`
}

// Validate is called by kong.
func (c *skyCommand) Validate() error {
	switch {
	case c.Eyes == "" && c.Map.Step == nil && c.hasScene():
		return errors.New("say where to look from, with --eyes FILE or --map STEP")
	case c.Eyes != "" && c.Map.Extent != nil:
		return errors.New("--extent goes with --map, not with --eyes")
	case c.Eyes != "" && c.Map.OnTop:
		return errors.New("--on-top goes with --map, not with --eyes")
	case c.Eyes != "" && slices.ContainsFunc(c.Job.Output, isPicture):
		return errors.New("with --eyes, -o takes a .csv; a picture needs --map")
	}
	where := errors.Join(option.CheckHeight(c.Map.Height), c.Skies.CheckForEyes())
	if c.Eyes == "" {
		where = cmp.Or(c.Map.Check(), c.Skies.Check())
	}
	return errors.Join(where, c.World.Check(), c.Job.takes(kindCSV, kindPNG, kindASC, kindTIFF))
}

func (c *skyCommand) hasScene() bool { return len(c.Scenes)+len(c.World.Terrain) > 0 }

// Run is called by kong.
func (c *skyCommand) Run(ctx context.Context, con console) error {
	if !c.hasScene() {
		return c.runStand(ctx, con)
	}
	_, err := c.run(ctx, con, nil)
	return err
}

func (c *skyCommand) run(ctx context.Context, con console, tables map[string]load.Table) (t *skySummary, err error) {
	err = runJob(con, c.Job, slices.Concat(c.Scenes, c.Skies.Files(), []string{c.Eyes}), func(j *job) error {
		j.Tables = tables
		sky, err := j.ReadSky(ctx, &c.Skies)
		if err != nil {
			return err
		}
		t = newSkySummary(sky)
		table := j.tableSink(ctx)
		sink := func(rows study.Rows, readings [][]float64) error {
			t.add(readings)
			return table(rows)
		}
		if c.Eyes != "" {
			err = c.watchEyes(ctx, j, sky, sink)
		} else {
			err = c.watchMap(ctx, j, sky, sink)
		}
		j.summary = t.String() + describeError(j.Stats)
		return err
	})
	return t, err
}

func (c *skyCommand) watchEyes(ctx context.Context, j *job, sky study.Sky, sink study.LightSink) error {
	if err := mustExist(ctx, c.Eyes); err != nil {
		return err
	}
	world, err := j.readWorld(ctx, c.Scenes, c.World.ForLoad(), c.World.Tolerance)
	if err != nil {
		return err
	}
	return j.SkyWatch(ctx, world, c.Eyes, c.Map.Height, sky, sink)
}

func (c *skyCommand) watchMap(ctx context.Context, j *job, sky study.Sky, sink study.LightSink) error {
	opts := c.World.ForLoad()
	opts.Plot.Extent, opts.Plot.Reach, opts.Plot.Headroom = c.Map.Extent, float64(c.Skies.Reach), c.Map.Above()
	world, err := j.readWorld(ctx, c.Scenes, opts, c.World.Tolerance)
	if err != nil {
		return err
	}
	if err := checkRoomToMap(world.Scene.HeightFields, memoryLimit()); err != nil {
		return err
	}
	whole, err := world.LayMap(c.Map)
	if err != nil {
		return err
	}
	layers, err := j.beginLayers(whole, sky, world.Scene.CoordinateSystem)
	if err != nil {
		return err
	}
	err = j.SkyMap(ctx, world, whole, c.Map.OnTop, sky, func(rows study.Rows, readings [][]float64) error {
		if err := layers.add(readings); err != nil {
			return err
		}
		return sink(rows, readings)
	})
	if err != nil || layers.drawing == nil {
		return err
	}
	return layers.drawing.WritePNG(io.MultiWriter(j.pictures...))
}
