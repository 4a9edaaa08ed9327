package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/traverse/absorb"
)

type absorbCommand struct {
	Scenes []string `arg:"" optional:"" name:"scene" help:"${scenes}"`

	Objects option.Absorb `embed:"" group:"Objects"`
	Skies   option.Skies  `embed:"" group:"Sky" set:"skies=${fluxSkies}"`
	World   option.Scene  `embed:"" group:"Scene"`
	Job     jobFlags      `embed:"" group:"Output" set:"outputs=a .csv, or the triangles coloured by their light as a .ply"`
}

// Validate is called by kong.
func (c *absorbCommand) Validate() error {
	err := errors.Join(c.Objects.Check(&c.Skies), c.Skies.Check(), c.World.CheckWith(c.Scenes), c.Job.takes(kindCSV, kindPLY))
	if err == nil && slices.ContainsFunc(c.Job.Output, isPicture) && (c.Objects.By != "object" || c.Skies.Sun.Each != "" || len(c.Skies.Sun.Time) > 1) {
		return errors.New("a .ply has one value for each triangle, so it goes with none of --by, --each and a second --time")
	}
	return err
}

// Run is called by kong.
func (c *absorbCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, slices.Concat(c.Scenes, c.Skies.Files()), func(j *job) error {
		sky, err := j.ReadSky(ctx, &c.Skies)
		if err != nil {
			return err
		}
		world, err := j.readWorld(ctx, c.Scenes, c.World.ForLoad(), c.World.Tolerance)
		if err != nil {
			return err
		}
		table, mesh := j.tableSink(ctx), new(litMesh)
		balance, err := j.Absorb(ctx, world, c.Objects, sky, func(rows study.Rows) error {
			if j.pictures == nil {
				return table(rows)
			}
			return cmp.Or(mesh.add(rows), table(rows))
		})
		if err == nil && j.pictures != nil {
			err = j.writeMesh(mesh)
		}
		j.summary = describeBalance(sky.Names()[0], balance) + describeBands(sky.Bands(), j.Stats) + describeError(j.Stats)
		return err
	})
}

func describeBalance(name string, b absorb.Balance) string {
	if b.Incoming == 0 {
		return fmt.Sprintf("no light (%s) comes in by the top", name)
	}
	return fmt.Sprintf("of %.6g coming in by the top (%s), objects catch %.2f%% and the floor %.2f%%; sides and sampling account for %+.2f%%",
		b.Incoming, name, 100*b.Objects/b.Incoming, 100*b.Floor/b.Incoming, 100*(1-(b.Objects+b.Floor)/b.Incoming))
}

func describeBands(bands []string, stats study.Stats) (summary string) {
	for _, band := range bands {
		var parts [len(study.BalanceParts)]float64
		for i, name := range study.BalanceParts {
			parts[i] = stats.Scattering[name+"_"+band]
		}
		if whole := parts[0] / 100; whole > 0 {
			summary += fmt.Sprintf("; in %s, of %.6g coming in, objects absorb %.2f%%, the floor %.2f%%, and %.2f%% leaves, which makes %.2f%%",
				band, parts[0], parts[1]/whole, parts[2]/whole, parts[3]/whole, (parts[1]+parts[2]+parts[3])/whole)
		}
	}
	return summary
}
