package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

type absorbCommand struct {
	Scenes []string `arg:"" name:"scene" help:"Tables of shapes or trees, meshes, voxels and rasters. Several make one scene."`

	By      string `group:"Objects" enum:"object,group" default:"object" placeholder:"ROW" help:"A row per object (the default), or per group: label, OBJ group or species."`
	Samples int    `group:"Objects" placeholder:"N" help:"Points on an object of mean area. Default: from 4 to 4096, fewer in larger scenes."`

	Skies skyFlags   `embed:"" group:"Sky" set:"skies=overcast"`
	World sceneFlags `embed:"" group:"Scene"`
	Job   jobFlags   `embed:"" group:"Output"`
}

// Validate is called by kong.
func (c *absorbCommand) Validate() error {
	for _, name := range c.Skies.Sky {
		if model, ok := builtInSky(name); ok && model == sky.Openness {
			return errors.New("--sky openness is no light that can be caught; svf is the uniform sky")
		}
	}
	if c.Samples < 0 || c.Samples > 1<<16 {
		return errors.New("--samples must be from 1 to 65536")
	}
	return errors.Join(c.Skies.check(), c.World.check(), c.Job.check(""))
}

// Run is called by kong.
func (c *absorbCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, slices.Concat(c.Scenes, c.Skies.files()), func(j *job) error {
		a, err := c.measure(ctx, j)
		if err != nil {
			return err
		}
		a.conclude()
		if c.By == "group" {
			return a.writeGroups(ctx)
		}
		return a.writeObjects(ctx)
	})
}

func (c *absorbCommand) measure(ctx context.Context, j *job) (*absorption, error) {
	s, units, err := c.Skies.assemble(ctx, j)
	if err != nil {
		return nil, err
	}
	s.Weightings = slices.DeleteFunc(s.Weightings, func(w sky.Weighting) bool { return w.Plain })
	a := &absorption{job: j, weightings: s.Weightings, scales: units}
	if a.scene, err = j.readScene(ctx, c.Scenes, c.World.options()); err != nil {
		return nil, err
	}
	grid, err := j.build(ctx, a.scene)
	if err != nil {
		return nil, err
	}
	defer j.progress.clear()
	defer stopwatch(&j.stats.TraceSeconds)()
	a.light, err = absorb.Measure(ctx, &a.scene.Scene, grid, s, absorb.Options{
		Watch: traverse.Watch{Job: j.part(0, 1, 1), Reach: c.Skies.Reach}, Samples: c.Samples,
	})
	return a, err
}

// absorption is a run of the absorb command.
type absorption struct {
	*job
	scene      *load.Scene
	weightings []sky.Weighting
	scales     scales
	light      *absorb.Light
}

// add adds an object, with its trunk, to a catch for each weighting.
func (a *absorption) add(catches []absorb.Catch, o load.Object) {
	for k := range catches {
		catches[k] = catches[k].Plus(a.light.Of(o.Shape, o.Index, k))
		if o.Trunk >= 0 {
			catches[k] = catches[k].Plus(a.light.Of(soa.Cone, o.Trunk, k))
		}
	}
}

func (a *absorption) writeObjects(ctx context.Context) error {
	table := a.newTable("shape", "index", "group")
	catches := make([]absorb.Catch, len(a.weightings))
	for o := range a.scene.Objects() {
		clear(catches)
		a.add(catches, o)
		table.Text(o.Shape.String())
		table.Int(o.Index)
		table.Text(a.scene.Group(o.Shape, o.Index))
		a.writeCatches(table, catches)
		if err := errors.Join(table.EndRow(), ctx.Err()); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (a *absorption) writeGroups(ctx context.Context) error {
	type group struct {
		label   string
		objects int
		catches []absorb.Catch
	}
	var groups []*group // as they first appear
	labelled := map[string]*group{}
	for o := range a.scene.Objects() {
		label := a.scene.Group(o.Shape, o.Index)
		g := labelled[label]
		if g == nil {
			g = &group{label: label, catches: make([]absorb.Catch, len(a.weightings))}
			groups, labelled[label] = append(groups, g), g
		}
		g.objects++
		a.add(g.catches, o)
	}
	table := a.newTable("group", "objects")
	return writeRows(ctx, table, len(groups), func(row int) {
		table.Text(groups[row].label)
		table.Int(groups[row].objects)
		a.writeCatches(table, groups[row].catches)
	})
}

// newTable begins a table with the given columns, and then those of writeCatches.
func (a *absorption) newTable(header ...string) *output.CSV {
	header = append(header, "area", "front", "back", "intercepted")
	for _, w := range a.weightings[1:] {
		header = append(header, "front_"+w.Name, "back_"+w.Name, "intercepted_"+w.Name)
	}
	return output.NewCSV(a.table, header...)
}

func (a *absorption) writeCatches(table *output.CSV, catches []absorb.Catch) {
	table.Number(catches[0].Area, output.Share)
	for k, c := range catches {
		if c.Area == 0 {
			c.Front, c.Back = math.NaN(), math.NaN()
		}
		for _, light := range [...]float64{c.Front, c.Back, c.Intercepted} {
			table.Number(light*a.scales.of(a.weightings[k].Name), output.Share)
		}
	}
}

// conclude sums up the energy balance under the first sky.
func (a *absorption) conclude() {
	a.stats.Trapped = a.light.Trapped
	name, b := a.weightings[0].Name, a.light.Balances[0]
	if b.Incoming == 0 || a.scales.of(name) == 0 {
		a.summary = fmt.Sprintf("no light (%s) comes in by the top", name)
		return
	}
	a.summary = fmt.Sprintf("of %.6g coming in by the top (%s), objects catch %.2f%% and the floor %.2f%%; sides and sampling account for %+.2f%%",
		b.Incoming, name, 100*b.Objects/b.Incoming, 100*b.Floor/b.Incoming, 100*(1-(b.Objects+b.Floor)/b.Incoming))
}
