package load

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
)

var meshReaders = map[format.Format]func(ctx context.Context, content string) (*mesh.Mesh, error){
	format.OBJ: mesh.ReadOBJ,
	format.PLY: mesh.ReadPLY,
	format.STL: mesh.ReadSTL,
	format.CAN: mesh.ReadCAN,
}

var (
	errPointCloud   = errors.New("the file is a point cloud" + format.PointCloudAdvice)
	errOnlyVertices = fmt.Errorf("it has vertices but no faces: if it is not cut short, %w", errPointCloud)
)

func (b *builder) readMesh(ctx context.Context, f file) (warnings []string, err error) {
	m, err := meshReaders[f.format](ctx, f.content)
	if err != nil {
		return nil, err
	}
	return b.addMesh(ctx, m)
}

func (b *builder) addMesh(ctx context.Context, m *mesh.Mesh) (warnings []string, err error) {
	switch {
	case m.Vertices() == 0:
		return nil, errors.New("the file has no faces")
	case m.Faces() == 0:
		return nil, errOnlyVertices
	}
	if warning := upAxisWarning(m, b.YUp); warning != "" {
		warnings = append(warnings, warning)
	}
	if b.YUp || b.Scale != 1 {
		if err := m.Move(b.turnAndScale); err != nil {
			return nil, err
		}
	}
	more, err := b.addFaces(ctx, m)
	return append(warnings, more...), err
}

func (b *builder) addFaces(ctx context.Context, m *mesh.Mesh) (warnings []string, err error) {
	b.hasMesh = true
	first := b.Triangles.Len()
	crossed, err := m.AppendTo(ctx, &b.Triangles, func(row int, l mesh.Labels) {
		b.groups.set(soa.Triangle, row, l.Group)
		b.materials.set(soa.Triangle, row, l.Material)
		b.semantics.set(soa.Triangle, row, l.Surface)
		b.organs.set(soa.Triangle, row, l.Organ)
	})
	b.ids.set(soa.Triangle, first, "")
	b.list(soa.Triangle, first, b.Triangles.Len())
	if crossed > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of %d faces cross themselves, so their triangles overlap or stick out", crossed, m.Faces()))
	}
	return warnings, err
}

func (b *builder) turnAndScale(v soa.Vec) soa.Vec {
	if b.YUp {
		v.Y, v.Z = 0-v.Z, v.Y // not -v.Z, which would make a negative zero
	}
	return soa.Vec{X: v.X * b.Scale, Y: v.Y * b.Scale, Z: v.Z * b.Scale}
}

// upAxisWarning returns a warning if a mesh, as saved, stands upright along the axis that is not taken as up.
func upAxisWarning(m *mesh.Mesh, yUp bool) string {
	low, high := m.Bounds()
	x, y, z := span{low.X, high.X}, span{low.Y, high.Y}, span{low.Z, high.Z}
	switch {
	case !yUp && standsAlong(y, x, z):
		return fmt.Sprintf("the mesh looks Y-up: y runs from %.4g to %.4g, and z from %.4g to %.4g; if it is, give y as the up axis", y.low, y.high, z.low, z.high)
	case yUp && standsAlong(z, x, y):
		return fmt.Sprintf("the mesh is turned as Y-up, but looks Z-up already: z runs from %.4g to %.4g, and y from %.4g to %.4g", z.low, z.high, y.low, y.high)
	}
	return ""
}

// standsAlong reports whether a box rests on the origin and spreads round it, as a model does, or lies
// where only a map's northing could put it.
func standsAlong(up, across, depth span) bool {
	const highestLand, nearNorthing = 1e4, 1e5
	surrounds := func(s span) bool { return min(-s.low, s.high) > s.length()/10 }
	rests := math.Abs(up.low) <= up.length()/20
	onMap := max(depth.low, -depth.high) > max(nearNorthing, 10*depth.length()) && max(-up.low, up.high) < highestLand
	return rests && surrounds(across) && surrounds(depth) || onMap
}
