package accel

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
)

// gridless is a second tree over the same geometry, with packets in place of grids. Coherent gazes
// share its nodes, and are several times faster in it. It gives the same first hits.
type gridless struct {
	building sync.Mutex
	tree     atomic.Pointer[Tree]
}

// suitsBundles reports whether the geometry is all opaque triangles, and not too many for a tree.
func (t *Tree) suitsBundles() bool {
	return len(t.Sources) == 1 && t.Shapes[0] == soa.Triangle && t.Opaque() && len(t.Sources[0].Rows) <= mostInTree
}

// ForCoherent returns the best tree for some coherent gazes. It builds one without grids, and keeps it,
// if they are enough to repay that. Their ends then take about as much memory as it does.
func (t *Tree) ForCoherent(ctx context.Context, gazes, workers int) (*Tree, error) {
	g := t.gridless
	if g == nil {
		return t, nil
	}
	if tree := g.tree.Load(); tree != nil {
		return tree, nil
	}
	if 2*gazes < len(t.Sources[0].Rows) || !g.building.TryLock() {
		return t, nil
	}
	defer g.building.Unlock()
	if g.tree.Load() == nil {
		tree := newTree(t.Geometry)
		if err := tree.fill(ctx, tree.appendClusters(nil, 0, 0), workers); err != nil {
			return nil, err
		}
		g.tree.Store(tree)
	}
	return g.tree.Load(), nil
}
