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
	Scenes []string `arg:"" optional:"" name:"scene" help:"${scenes}"`

	Gazes string      `group:"Gazes" required:"" placeholder:"FILE" help:"A table with x,y,z,dx,dy,dz, and optionally range and an owner to ignore."`
	List  option.Cast `embed:"" group:"Gazes"`

	World option.Scene `embed:"" group:"Scene"`
	Job   jobFlags     `embed:"" group:"Output" set:"outputs=a .csv"`
}

// Validate is called by kong.
func (c *castCommand) Validate() error {
	return errors.Join(c.List.Check(), c.World.CheckWith(c.Scenes), c.Job.takes(kindCSV))
}

// Run is called by kong.
func (c *castCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, append([]string{c.Gazes}, c.Scenes...), func(j *job) error {
		if err := mustExist(ctx, c.Gazes); err != nil {
			return err
		}
		world, err := j.readWorld(ctx, c.Scenes, c.World.ForLoad(), c.World.Tolerance)
		if err != nil {
			return err
		}
		ended, err := j.Cast(ctx, world, c.Gazes, c.List, j.tableSink(ctx))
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
