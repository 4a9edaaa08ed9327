package watch

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Scattered watches from any points. The normals are valid, or there are none and all face up.
func Scattered(ctx context.Context, x *accel.Tree, points, normals soa.Vecs, s *sky.Sky, settings Settings) (Result, error) {
	x, err := settings.withPlacings(ctx, x, float64(points.Len())*float64(s.Dirs.Len()))
	if err != nil {
		return Result{}, err
	}
	normal := up
	if normals.Len() > 0 {
		normal = frame.Vec{}
	}
	w := newWatch(ctx, x, s, points.Len(), normal, settings)
	defer w.release()
	if walkCost := w.probe(func(eye int) frame.Vec { return frame.Vec(points.At(eye)) }); w.byEye(points, walkCost) {
		return w.watchByEye(points, normals)
	}
	if err := w.makeSums(w.groupsFor(sweep.MostEyes / 2)); err != nil {
		return Result{}, err
	}
	clusters, outside, err := geom.Cluster(ctx, x.Frame, w.Workers, points.Len(), w.patchSize(points.Len()),
		func(row int) (frame.Vec, bool) { return x.Inside(frame.Vec(points.At(row))) })
	if err != nil {
		return Result{}, err
	}
	slices.SortStableFunc(clusters, func(a, b []int32) int { return len(b) - len(a) }) // so that the workers end together
	err = w.run(len(clusters), 0, len(w.dirs), func(k *worker, i int) patch {
		c := k.points.reset(x.Geometry, clusters[i])
		for _, row := range c.members {
			c.points = append(c.points, frame.Vec(points.At(int(row))))
		}
		for _, row := range c.members[:min(normals.Len(), len(c.members))] {
			c.unitNormals = appendUnits(c.unitNormals, normals.At(int(row)))
		}
		return c
	})
	if err != nil {
		return Result{}, err
	}
	return w.finishWith(points, normals, outside)
}

// patchSize returns the most eyes in a patch: all that a beam takes, unless the sky has too few
// directions to share the work out.
func (w *watch) patchSize(eyes int) int {
	const fewestTasks, fewestEyes = 4, 1024
	return min(max(eyes*len(w.sums)/fewestTasks, fewestEyes), sweep.MostEyes)
}

// pointPatch is a patch of scattered points in the box.
type pointPatch struct {
	geometry    *geom.Geometry
	members     []int32     // each eye's row in the readings
	points      []frame.Vec // in the world
	unitNormals []frame.Vec // unit normals, or none
	inUnits     []frame.Vec
}

func (c *pointPatch) reset(s *geom.Geometry, rows []int32) *pointPatch {
	c.geometry = s
	c.members = rows
	c.points = slices.Grow(c.points[:0], len(rows))
	c.unitNormals = c.unitNormals[:0]
	return c
}

func (c *pointPatch) len() int                  { return len(c.members) }
func (c *pointPatch) normals() []frame.Vec      { return c.unitNormals }
func (c *pointPatch) rows(rows []int32) []int32 { return append(rows, c.members...) }

func (c *pointPatch) locate(eyes []int32, into soa.Vecs) {
	x, y, z := into.X[:len(eyes)], into.Y[:len(eyes)], into.Z[:len(eyes)]
	for i, eye := range eyes {
		point := &c.points[eye]
		x[i], y[i], z[i] = point.X, point.Y, point.Z
	}
}

func (c *pointPatch) loadBeam(b *sweep.Beam) {
	c.inUnits = c.places(c.inUnits[:0], frame.Vec{})
	b.SetEyes(c.geometry, c.inUnits)
}

func (c *pointPatch) places(list []frame.Vec, outside frame.Vec) []frame.Vec {
	list = slices.Grow(list, len(c.points))
	for _, point := range c.points {
		list = append(list, placeOf(c.geometry.Frame, point, outside))
	}
	return list
}

func (c *pointPatch) shadow(int) *sweep.Shadow { return nil }

// placeOf returns an eye's place in units. An eye outside the box gets a stand-in, and its reading is discarded.
func placeOf(f *frame.Frame, point, outside frame.Vec) frame.Vec {
	if at, inside := f.Inside(point); inside {
		return at
	}
	return outside
}
