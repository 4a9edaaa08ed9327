package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/traverse"
)

type castCommand struct {
	Scenes []string `arg:"" name:"scene" help:"${scenes}"`

	Gazes string      `group:"Gazes" required:"" placeholder:"FILE" help:"A table with x,y,z,dx,dy,dz, and optionally range."`
	List  option.Cast `embed:"" group:"Gazes"`

	World option.Scene `embed:"" group:"Scene"`
	Job   jobFlags     `embed:"" group:"Output" set:"outputs=a .csv"`
}

// Validate is called by kong.
func (c *castCommand) Validate() error {
	return errors.Join(c.World.Check(), c.Job.takes(kindCSV))
}

// Run is called by kong.
func (c *castCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, append([]string{c.Gazes}, c.Scenes...), func(j *job) error {
		gazes, err := j.ReadGazes(ctx, c.Gazes)
		if err != nil {
			return err
		}
		opts := c.World.ForLoad()
		opts.Plot.Eyes = gazes.From
		world, err := j.readWorld(ctx, c.Scenes, opts)
		if err != nil {
			return err
		}
		ended, err := j.Cast(ctx, world, gazes, c.List, j.tableSink(ctx))
		var parts []string
		for reason, n := range ended {
			if n > 0 {
				parts = append(parts, fmt.Sprintf("%d %v", n, traverse.Reason(reason)))
			}
		}
		j.summary = strings.Join(parts, ", ")
		return err
	})
}
