package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/picture"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/traverse/fisheye"
)

type fisheyeCommand struct {
	Scenes []string `arg:"" optional:"" name:"scene" help:"${scenes}"`

	Eye   option.Numbers `group:"Picture" required:"" placeholder:"X,Y,Z" help:"Where the camera stands."`
	Rings int            `group:"Picture" default:"9" help:"How many rings of equal width, from the zenith to the horizon."`
	LAITo float64        `group:"Picture" name:"lai-to" default:"90" help:"Take the leaf area index from the rings that end by this zenith angle."`
	Size  int            `group:"Picture" default:"800" help:"The width of the circle in pixels, each of which is a gaze."`
	Reach option.Reach   `group:"Picture" placeholder:"R" help:"Ignore what is further away than this, measured horizontally."`

	Track option.Track `embed:"" group:"The sun's track"`
	World option.Scene `embed:"" group:"Scene"`
	Job   jobFlags     `embed:"" group:"Output" set:"outputs=a .csv of the rings, or a .png of the sky"`
}

// Validate is called by kong.
func (c *fisheyeCommand) Validate() error {
	switch {
	case len(c.Eye) != 3:
		return errors.New("say where the camera stands, with --eye X,Y,Z")
	case c.Size < 2 || c.Size > 8192:
		return errors.New("--size must be from 2 to 8192")
	case c.Rings < 1 || c.Rings > c.Size/2:
		return fmt.Errorf("--rings must be from 1 to %d, half of --size", c.Size/2)
	case !(c.LAITo >= 90/float64(c.Rings) && c.LAITo <= 90):
		return fmt.Errorf("--lai-to must be from %g, the end of the first ring, to 90", 90/float64(c.Rings))
	}
	return errors.Join(c.Reach.Check(), c.Track.Check(), c.World.CheckWith(c.Scenes), c.Job.takes(kindCSV, kindPNG))
}

// Run is called by kong.
func (c *fisheyeCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, c.Scenes, func(j *job) error {
		view, err := c.take(ctx, j)
		if err != nil {
			return err
		}
		rings, err := view.Rings(c.Rings)
		if err != nil {
			return err
		}
		c.conclude(j, view, rings)
		err = j.writeTable(ctx, len(rings),
			study.Column{Name: "zenith_from", Digits: study.Share, Number: func(row int) float64 { return rings[row].From }},
			study.Column{Name: "zenith_to", Digits: study.Share, Number: func(row int) float64 { return rings[row].To }},
			study.Column{Name: "gap", Digits: study.Share, Number: func(row int) float64 { return rings[row].Gap }})
		if err != nil || j.pictures == nil {
			return err
		}
		drawing := picture.NewFisheye(view)
		if c.Track.Site != nil {
			drawing.AddSun(c.Track.Period())
		}
		return drawing.WritePNG(io.MultiWriter(j.pictures...))
	})
}

func (c *fisheyeCommand) take(ctx context.Context, j *job) (*fisheye.Picture, error) {
	opts := c.World.ForLoad()
	opts.Plot.Eyes.Add(c.Eye.Vec())
	world, err := j.readWorld(ctx, c.Scenes, opts, c.World.Tolerance)
	if err != nil {
		return nil, err
	}
	grid, err := j.Grid(ctx, world)
	if err != nil {
		return nil, err
	}
	j.CheckEye(world, grid, c.Eye.Vec())
	c.Track.North = new(j.North(world, c.Track))
	defer study.Stopwatch(&j.Stats.TraceSeconds)()
	return fisheye.Take(ctx, grid, c.Eye.Vec(), fisheye.Options{Watch: j.Watch(c.Reach), Size: c.Size, North: *c.Track.North})
}

func (c *fisheyeCommand) conclude(j *job, view *fisheye.Picture, rings []fisheye.Ring) {
	j.Stats.Trapped = view.Trapped
	j.summary = fmt.Sprintf("openness %.4f, ", view.Openness())
	index := fisheye.LeafAreaIndex(slices.DeleteFunc(slices.Clone(rings), func(r fisheye.Ring) bool { return r.To > c.LAITo }))
	if math.IsInf(index, 0) {
		j.summary += "no effective leaf area index, since a ring is wholly dark (see --lai-to)"
	} else {
		j.summary += fmt.Sprintf("effective leaf area index %.3f", index)
	}
}
