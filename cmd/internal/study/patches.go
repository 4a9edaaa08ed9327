package study

import (
	"cmp"
	"context"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// patched returns a world whose triangles are cut to a size.
func (j *Job) patched(ctx context.Context, w *World, size float64) (*World, error) {
	defer Stopwatch(&j.Stats.BuildSeconds)()
	scene, err := w.Scene.Patched(ctx, size)
	if err != nil {
		return nil, err
	}
	if w.Objects() > w.triangles() {
		j.Warn("only triangles are cut into patches; the other objects stay whole, with no place or normal")
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return &World{Scene: scene, paths: w.paths, opts: w.opts, tolerance: w.tolerance, checked: w.checked}, nil
}

func (w *World) triangles() (total int) {
	for placing := -1; placing < w.Scene.Placings.Len(); placing++ {
		total += partOf(w.Scene, placing).Triangles.Len()
	}
	return total
}

// corners returns those of a triangle where it stands, and NaN for any other shape.
func (o object) corners(scene *load.Scene) [3]soa.Vec {
	if o.shape != soa.Triangle {
		none := soa.Vec{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}
		return [3]soa.Vec{none, none, none}
	}
	t := &partOf(scene, o.placing).Triangles
	corners := [3]soa.Vec{t.A.At(o.index), t.B.At(o.index), t.C.At(o.index)}
	for i := 0; i < len(corners) && o.placing >= 0; i++ {
		corners[i] = placed(&scene.Placings, o.placing, corners[i])
	}
	return corners
}

// placed returns where a placing puts a point of its prototype.
func placed(p *soa.Placings, row int, point soa.Vec) soa.Vec {
	scale := 1.0
	if row < len(p.Scale) {
		scale = cmp.Or(p.Scale[row], 1)
	}
	x, y, z := p.Rotation[row].Axes()
	along := func(at, x, y, z float64) float64 {
		return at + float64(scale*(float64(x*point.X)+float64(y*point.Y)+float64(z*point.Z)))
	}
	return soa.Vec{X: along(p.At.X[row], x.X, y.X, z.X), Y: along(p.At.Y[row], x.Y, y.Y, z.Y), Z: along(p.At.Z[row], x.Z, y.Z, z.Z)}
}

// placeColumns returns x, y and z of a triangle's centre, and nx, ny and nz of the unit normal of its front.
func placeColumns(corners func(row int) [3]soa.Vec) []Column {
	centre := Points("", Length, func(row int) soa.Vec {
		c := corners(row)
		return soa.Vec{X: (c[0].X + c[1].X + c[2].X) / 3, Y: (c[0].Y + c[1].Y + c[2].Y) / 3, Z: (c[0].Z + c[1].Z + c[2].Z) / 3}
	})
	normal := Points("", Share, func(row int) soa.Vec { return normalOf(corners(row)) })
	for i := range normal {
		normal[i].Name = "n" + normal[i].Name
	}
	return append(centre, normal...)
}

func normalOf(c [3]soa.Vec) soa.Vec {
	u := soa.Vec{X: c[1].X - c[0].X, Y: c[1].Y - c[0].Y, Z: c[1].Z - c[0].Z}
	v := soa.Vec{X: c[2].X - c[0].X, Y: c[2].Y - c[0].Y, Z: c[2].Z - c[0].Z}
	x, y, z := float64(u.Y*v.Z)-float64(u.Z*v.Y), float64(u.Z*v.X)-float64(u.X*v.Z), float64(u.X*v.Y)-float64(u.Y*v.X)
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	return soa.Vec{X: x/length + 0, Y: y/length + 0, Z: z/length + 0} // no negative zeros
}
