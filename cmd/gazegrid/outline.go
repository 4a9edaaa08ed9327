package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/picture"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/cull"
)

type outlineCommand struct {
	Meshes []string `arg:"" name:"mesh" help:"OBJ, PLY, STL, glTF, CityJSON, .can or a table of triangles. Several make one mesh."`

	Eye   option.Numbers `group:"Eye" xor:"eye" placeholder:"X,Y,Z" help:"Look from this point."`
	Along option.Numbers `group:"Eye" xor:"eye" placeholder:"DX,DY,DZ" help:"Look in this direction from infinitely far away."`
	Front string         `group:"Eye" enum:"ccw,cw" default:"ccw" placeholder:"WINDING" help:"How a front face winds: cw, or ccw by default."`
	Faces bool           `group:"Eye" help:"List the front faces, in place of the outline's edges."`

	Mesh option.Mesh `embed:"" group:"Mesh"`
	Job  jobFlags    `embed:"" group:"Output" set:"outputs=a .csv, or a drawing as .svg"`
}

// Validate is called by kong.
func (c *outlineCommand) Validate() error {
	switch {
	case len(c.Eye) != 3 && len(c.Along) != 3:
		return errors.New("say where to look from, with --eye X,Y,Z or --along DX,DY,DZ")
	case slices.Equal(c.Along, option.Numbers{0, 0, 0}):
		return errors.New("--along is all zeros, which is no direction")
	}
	return errors.Join(c.Mesh.Check(), c.Job.takes(kindCSV, kindSVG))
}

// Run is called by kong.
func (c *outlineCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, c.Meshes, func(j *job) error {
		world, err := j.readWorld(ctx, c.Meshes, c.Mesh.ForLoad(), nil)
		if err != nil {
			return err
		}
		scene := world.Scene
		if scene.Placings.Len() > 0 {
			return errors.New("placings have no outline; name the mesh that they place")
		}
		if others := scene.Len() - scene.Triangles.Len(); others > 0 {
			return fmt.Errorf("only triangles have an outline, and the files hold %s", study.Counted(others, "other shape"))
		}
		outline, err := c.find(ctx, j, &scene.Triangles)
		if err != nil {
			return err
		}
		j.summary = study.Counted(len(outline.Fronts), "front face") + ", " + study.Counted(len(outline.Edges), "edge") + " in the outline"
		for _, file := range j.pictures {
			if err := picture.WriteOutline(ctx, file, c.camera(&scene.Triangles), scene, outline); err != nil {
				return err
			}
		}
		if c.Faces {
			return j.writeTable(ctx, len(outline.Fronts), faceColumns(scene, outline.Fronts)...)
		}
		return j.writeTable(ctx, len(outline.Edges), edgeColumns(scene, outline.Edges)...)
	})
}

func (c *outlineCommand) find(ctx context.Context, j *job, triangles *soa.Triangles) (*cull.Outline, error) {
	j.Stats.Workers = 1
	stop := study.Stopwatch(&j.Stats.BuildSeconds)
	mesh, err := cull.NewMesh(ctx, triangles)
	if stop(); err != nil {
		return nil, err
	}
	defer study.Stopwatch(&j.Stats.TraceSeconds)()
	front, outline := cull.CounterClockwise, new(cull.Outline)
	if c.Front == "cw" {
		front = cull.Clockwise
	}
	if c.Along != nil {
		return outline, mesh.Outline(cull.ParallelEye(c.Along.Vec(), front), outline)
	}
	return outline, mesh.Outline(cull.PointEye(c.Eye.Vec(), front), outline)
}

func (c *outlineCommand) camera(triangles *soa.Triangles) picture.Camera {
	if c.Along != nil {
		return picture.ParallelCamera(c.Along.Vec(), triangles)
	}
	return picture.PointCamera(c.Eye.Vec(), triangles)
}

func faceColumns(scene *load.Scene, faces []int32) []study.Column {
	corner := func(of *soa.Vecs) func(int) soa.Vec { return func(row int) soa.Vec { return of.At(int(faces[row])) } }
	t := &scene.Triangles
	return cornerColumns(scene, func(row int) int { return int(faces[row]) }, corner(&t.A), corner(&t.B), corner(&t.C))
}

func edgeColumns(scene *load.Scene, edges []cull.Edge) []study.Column {
	return cornerColumns(scene, func(row int) int { return edges[row].Face },
		func(row int) soa.Vec { return edges[row].From }, func(row int) soa.Vec { return edges[row].To })
}

// cornerColumns returns face, then x1, y1, z1 and so on, and group if the scene has any.
func cornerColumns(scene *load.Scene, face func(row int) int, corners ...func(row int) soa.Vec) []study.Column {
	columns := []study.Column{{Name: "face", Int: face}}
	for i, corner := range corners {
		columns = append(columns, study.Points(strconv.Itoa(i+1), study.Exact, corner)...)
	}
	if scene.HasGroups() {
		columns = append(columns, study.Column{Name: "group", Text: func(row int) string { return scene.Group(soa.Triangle, face(row)) }})
	}
	return columns
}
