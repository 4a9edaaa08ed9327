package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
)

// Options tune [ReadScene]. The zero value reads the files as they are, into a box that just
// holds them.
type Options struct {
	// YUp turns meshes that were saved with Y up: x, y, z becomes x, -z, y.
	YUp bool

	// Scale multiplies the coordinates of meshes. Zero is 1. Like YUp it leaves tables alone, and
	// is an error if no file is a mesh.
	Scale float64

	// NoTrunks makes trees crowns only.
	NoTrunks bool

	// Plot says how to fit the box.
	Plot Plot

	// Open, if set, stands in for the file system, to read from memory or from an archive.
	Open func(path string) (io.ReadCloser, error)
}

// Scene is what a set of files holds, and a box for it.
//
// Objects keep the order of the files and of their rows. A face of n corners is n-2 triangles.
// A tree is a crown, and a cone for its trunk if its table has diameters.
type Scene struct {
	soa.Scene
	Box boundary.Box

	// Warnings are likely slips that did not stop the reading.
	Warnings []string

	groups map[soa.Shape][]groupRun
	order  []objectRun
	trees  []tree // one per crown
}

// groupRun labels the objects of one shape from a row up to the next run.
type groupRun struct {
	first int
	label string
}

// Group returns an object's label: its group in a table or an OBJ file, or else a tree's species.
// It is empty if there is none.
func (s *Scene) Group(shape soa.Shape, row int) string {
	runs := s.groups[shape]
	after, _ := slices.BinarySearchFunc(runs, row+1, func(r groupRun, row int) int { return cmp.Compare(r.first, row) })
	if after == 0 {
		return ""
	}
	return runs[after-1].label
}

// HasGroups reports whether any object has a label.
func (s *Scene) HasGroups() bool { return len(s.groups) > 0 }

// label sets the group of a row and of all after it.
func (s *Scene) label(shape soa.Shape, row int, group string) {
	runs, current := s.groups[shape], ""
	if len(runs) > 0 {
		current = runs[len(runs)-1].label
	}
	if group != current {
		s.groups[shape] = append(runs, groupRun{row, strings.Clone(group)})
	}
}

// ReadScene reads files into one scene. Names that end in .obj, .ply or .can, in any letter case, are
// meshes, and others are tables. A file that holds no object is an error.
func ReadScene(ctx context.Context, paths []string, opts Options) (*Scene, error) {
	if !(opts.Scale >= 0) || math.IsInf(opts.Scale, 0) {
		return nil, fmt.Errorf("the scale is %g; it must be positive and finite", opts.Scale)
	}
	opts.Scale = cmp.Or(opts.Scale, 1)
	isMesh := func(path string) bool { return meshReaderFor(path) != nil }
	if (opts.YUp || opts.Scale != 1) && !slices.ContainsFunc(paths, isMesh) {
		return nil, errors.New("a scale or an up axis applies to OBJ and PLY meshes, and the scene has none")
	}
	b := &builder{Scene: &Scene{groups: map[soa.Shape][]groupRun{}}, Options: opts}
	for _, path := range paths {
		warnings, err := readFile(opts.Open, path, func(content string) ([]string, error) {
			if read := meshReaderFor(path); read != nil {
				return nil, b.addMesh(ctx, read, content)
			}
			return b.addTable(ctx, content)
		})
		if err != nil {
			return nil, err
		}
		b.Warnings = append(b.Warnings, warnings...)
	}
	if err := b.enclose(); err != nil {
		return nil, err
	}
	return b.Scene, nil
}

// builder is a scene being read.
type builder struct {
	*Scene
	Options
}

type meshReader func(ctx context.Context, content string) (*mesh.Mesh, error)

func meshReaderFor(path string) meshReader {
	switch extension(path) {
	case ".obj":
		return mesh.ReadOBJ
	case ".ply":
		return mesh.ReadPLY
	case ".can":
		return mesh.ReadCAN
	}
	return nil
}

func (b *builder) addMesh(ctx context.Context, read meshReader, content string) error {
	m, err := read(ctx, content)
	if err != nil {
		return err
	}
	count := m.Len()
	if count == 0 {
		return errors.New("the file has no faces")
	}
	m.Move(func(v soa.Vec) soa.Vec {
		if b.YUp {
			v.Y, v.Z = 0-v.Z, v.Y // not -v.Z, which would make a negative zero
		}
		return soa.Vec{X: v.X * b.Scale, Y: v.Y * b.Scale, Z: v.Z * b.Scale}
	})
	for _, c := range []*soa.Vecs{&b.Triangles.A, &b.Triangles.B, &b.Triangles.C} {
		c.X, c.Y, c.Z = slices.Grow(c.X, count), slices.Grow(c.Y, count), slices.Grow(c.Z, count)
	}
	b.list(soa.Triangle, b.Triangles.Len(), b.Triangles.Len()+count)
	return m.Triangles(ctx, func(p, q, r soa.Vec, group string) {
		b.label(soa.Triangle, b.Triangles.Add(p, q, r), group)
	})
}
