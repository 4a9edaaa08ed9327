package accel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A Placer makes trees that are another with placings added. Each takes over the memory of the last.
//
// The root of such a tree has three children: that of the other tree, a hierarchy over the placings that
// the other has, and one over the new ones. The second is kept for as long as those stay the same.
type Placer struct {
	tree     Tree
	geometry geom.Geometry
	shapes   []soa.Shape
	sets     geom.PlacedSets

	kept struct {
		of              uint64 // see [Tree.placingsID]
		placings, nodes int
		root            child
	}

	builder builder
}

type child struct {
	ref kernel.Ref
	box kernel.Bounds
}

var lastID atomic.Uint64

// Place returns the tree. Its placings follow those of the base.
func (p *Placer) Place(ctx context.Context, base *Tree, prototypes []*Tree, placings *soa.Placings) (*Tree, error) {
	p.builder.ctx = ctx
	defer func() { p.builder.ctx = nil }()
	p.share(base)
	t := &p.tree
	for i, prototype := range prototypes {
		if err := prototype.placeable(); err != nil {
			return nil, fmt.Errorf("prototype %d: %w", i, err)
		}
		t.Prototypes, t.Geometry.Prototypes = append(t.Prototypes, prototype), append(t.Geometry.Prototypes, prototype.Geometry)
		t.Trees = append(t.Trees, prototype.Storage)
		t.Trees[len(t.Trees)-1].Dimming = prototype.Metric / t.Metric
		t.AnyQuadrics, t.AnyGrids = t.AnyQuadrics || prototype.AnyQuadrics, t.AnyGrids || prototype.AnyGrids
	}
	if err := p.inherit(ctx, base); err != nil {
		return nil, err
	}
	p.builder.boxes = p.builder.boxes[:0]
	if err := t.AddPlacings(ctx, placings, len(base.Prototypes), p.addBox); err != nil {
		return nil, fmt.Errorf("placings: %w", err)
	}
	level := child{ref: t.LevelRoot, box: t.bound(t.Half.Vec().Times(-1), t.Half.Vec(), 0)}
	if t.Empty() {
		level = child{}
	}
	if t.Root = t.LevelRoot; len(t.Placings) > 0 {
		t.Root = p.join(p.kept.root, p.grow(), level)
	}
	return t, ctx.Err()
}

func (t *Tree) placeable() error {
	if t.PlacingRows > 0 {
		return errors.New("it has placings of its own")
	}
	return t.Prototype.Fault
}

// share makes the tree a copy of the base that has the placer's own lists.
func (p *Placer) share(base *Tree) {
	t, g := &p.tree, &p.geometry
	nodes, trees, placings, prototypes := t.PlacingNodes, t.Prototypes, g.Placings, g.Prototypes
	storages := t.Trees
	clear(storages)
	clear(trees)
	clear(prototypes)
	*t, *g = *base, *base.Geometry
	t.Geometry, t.gridless = g, nil
	g.PlacedSets = &p.sets
	p.sets.Store(nil)
	t.ID = lastID.Add(1)
	t.placingsID = t.ID
	t.PlacingNodes, t.Prototypes = nodes, append(trees[:0], base.Prototypes...)
	t.Trees = append(storages[:0], base.Trees...)
	g.Placings, g.Prototypes = placings, append(prototypes[:0], base.Geometry.Prototypes...)
	p.shapes = append(append(p.shapes[:0], base.Shapes[:base.PlacedSource()]...), soa.Triangle)
	t.Shapes = p.shapes
	p.builder.setSize(t.Frame)
}

// inherit leaves the tree with the base's placings and their nodes.
func (p *Placer) inherit(ctx context.Context, base *Tree) error {
	t, kept := &p.tree, &p.kept
	if kept.of == base.placingsID {
		t.Placings, t.PlacingNodes = t.Placings[:kept.placings], t.PlacingNodes[:kept.nodes]
		return nil
	}
	kept.of, p.builder.boxes = math.MaxUint64, p.builder.boxes[:0]
	t.Placings, t.PlacingNodes = t.Placings[:0], t.PlacingNodes[:0]
	for i := range base.Placings {
		t.Placings = append(t.Placings, base.Placings[i])
		p.addBox(base.PlacedBounds(&base.Placings[i]))
	}
	kept.root = p.grow()
	if err := ctx.Err(); err != nil {
		return err
	}
	kept.of, kept.placings, kept.nodes = base.placingsID, len(t.Placings), len(t.PlacingNodes)
	return nil
}

// addBox adds that of the last placing.
func (p *Placer) addBox(low, high frame.Vec) {
	t := &p.tree
	p.builder.boxes = append(p.builder.boxes, t.bound(low, high, ^(len(t.Leaves)+len(t.Placings)-1)))
}

// grow adds a hierarchy over the builder's boxes. If there are none, it returns the zero child.
func (p *Placer) grow() child {
	t, b := &p.tree, &p.builder
	if len(b.boxes) == 0 {
		return child{}
	}
	extent := b.measure()
	return child{b.addNode(&t.PlacingNodes, b.boxes, &extent, 0), extent.Boxes}
}

// join adds a node over those of some children that are not zero. Every ray visits the last first.
func (p *Placer) join(children ...child) kernel.Ref {
	t, node := &p.tree, emptyNode
	for slot := range node.Order {
		node.Order[slot] = uint32(slot) * allOctants
	}
	for slot := range children {
		if c := &children[slot]; *c != (child{}) {
			setChild(&node, uint32(slot), c.ref, &c.box)
		}
	}
	t.PlacingNodes = append(t.PlacingNodes, node)
	return kernel.NewRef(kernel.PlacingNodeRef, len(t.PlacingNodes)-1)
}

// PlacedSource is the source that a ray names if its occluder is a triangle of a placing.
func (t *Tree) PlacedSource() int { return max(len(t.Sources), 1) }

// PlacingAt returns which of [geom.Geometry.Placings] a leaf is. It is negative for one of [Tree.Leaves].
func (t *Tree) PlacingAt(leaf kernel.Ref) int { return leaf.Index() - len(t.Leaves) }
