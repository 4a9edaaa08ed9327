package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

type seeCommand struct {
	Agents string `arg:"" help:"A table with x,y, and optionally z, heading or dx,dy[,dz], range, angle, radius and owner."`

	Sight     option.Sight `embed:"" group:"Sight"`
	Obstacles []string     `group:"Sight" sep:"none" placeholder:"SCENE" help:"What is opaque here hides agents from each other. May be repeated."`

	World option.Scene `embed:"" group:"Scene"`
	Job   jobFlags     `embed:"" group:"Output" set:"outputs=a .csv"`
}

// Validate is called by kong.
func (c *seeCommand) Validate() error {
	return errors.Join(c.Sight.Check(), c.World.Check(), c.Job.takes(kindCSV))
}

// Run is called by kong.
func (c *seeCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, append([]string{c.Agents}, c.Obstacles...), func(j *job) error {
		world, agents, err := c.read(ctx, j)
		if err != nil {
			return err
		}
		if err := j.See(ctx, world, c.Agents, agents, j.tableSink(ctx)); err != nil {
			return err
		}
		j.summary = study.Counted(*j.Stats.Pairs, "pair") + " of viewer and seen"
		return nil
	})
}

// read takes the agents after the obstacles, which set their unit, unless the box must be fitted to them.
func (c *seeCommand) read(ctx context.Context, j *job) (world *study.World, agents *study.Agents, err error) {
	opts := c.World.ForLoad()
	repeats := slices.ContainsFunc(opts.Plot.Walls[len(c.World.Box)/2:], func(k boundary.Kind) bool { return k != boundary.Absorb })
	if j.LengthUnit = opts.LengthUnit; repeats || len(c.Obstacles)+len(c.World.Terrain) == 0 {
		if agents, err = j.ReadAgents(ctx, c.Agents, c.Sight); err != nil {
			return nil, nil, err
		}
		opts.Plot.Eyes = study.Places(agents)
	} else if err := mustExist(ctx, c.Agents); err != nil {
		return nil, nil, err
	}
	if world, err = j.readWorld(ctx, c.Obstacles, opts, c.World.Tolerance); err != nil {
		return nil, nil, err
	}
	if agents == nil || j.LengthUnit != cmp.Or(opts.LengthUnit, 1) {
		agents, err = j.ReadAgents(ctx, c.Agents, c.Sight)
	}
	return world, agents, err
}
