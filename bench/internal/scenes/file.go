package scenes

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// Read makes a world of the triangles in a mesh file, all opaque, in an absorptive box a little larger
// than they are. They are moved next to zero, where a peer's float32 is finest.
func Read(ctx context.Context, path string, yUp bool, seed uint64) (*World, error) {
	file, err := load.ReadScene(ctx, []string{path}, load.Options{YUp: yUp})
	if err != nil {
		return nil, err
	}
	mesh := &file.Triangles
	if mesh.Len() == 0 || mesh.Len() != file.Len() {
		return nil, fmt.Errorf("%s: a mesh must have triangles, and nothing else", path)
	}
	x, y, z := file.Box.X, file.Box.Y, file.Box.Z
	margin := max(x.Length(), y.Length(), z.Length()) / 100
	padded := func(axis boundary.Axis) boundary.Axis { return boundary.Absorptive(-margin, axis.Length()+margin) }
	moved := func(v soa.Vec) soa.Vec { return single(vec.V(v).Minus(vec.New(x.Min, y.Min, z.Min))) }

	w := newWorld(seed)
	w.Box = boundary.Box{X: padded(x), Y: padded(y), Z: padded(z)}
	for i := range mesh.Len() {
		w.Scene.Triangles.Add(moved(mesh.A.At(i)), moved(mesh.B.At(i)), moved(mesh.C.At(i)))
	}
	w.mapHeight = margin / 2
	w.eye = func(rng *rand.Rand, _, _ int) vec.V { return w.anywhere(rng) }
	w.gaze = w.anyGaze
	w.view = w.viewFromCorner()
	return w, nil
}
