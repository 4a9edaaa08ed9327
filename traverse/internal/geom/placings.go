package geom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// MostPlacings bounds the placings of a geometry, with their periodic copies.
const MostPlacings = 1 << 24

// seamEpsilon is how far, in its own units, a gaze finds a prototype's box to be larger. It closes the
// seams that rounding would leave between placings that abut.
const seamEpsilon = 2

// Prototype is what it takes to place a geometry.
type Prototype struct {
	Fault error // why it cannot be placed, or nil

	// Sides are the low and the high corner of all that it holds, in units.
	Sides [2]frame.Triple

	centre       frame.Vec // of the box, in the world
	middle, half frame.Vec // of the sides; metric
	shrink       frame.Vec // see seamEpsilon
}

// measure fills in the geometry's Prototype.
func (s *Geometry) measure() {
	p := &s.Prototype
	low, high := s.Half.Vec(), s.Half.Vec().Times(-1)
	for _, set := range s.Sets {
		root := &set.Tree[0]
		low, high = low.Min(frame.Double(root.Low)), high.Max(frame.Double(root.High))
		if set.anyCut(root) {
			p.Fault = fmt.Errorf("a %s passes its walls; give it a box that holds all of it", set.Shape)
		}
	}
	for _, r := range s.Rasters {
		low, high = low.Min(r.low).Max(s.Half.Vec().Times(-1)), high.Max(r.high).Min(s.Half.Vec())
	}
	if s.Tilings != [3]frame.Tiling{} || s.Box.SlopeX != 0 || s.Box.SlopeY != 0 {
		p.Fault = errors.New("its box must be level, with absorptive walls")
	}
	const room = 8 * BoundsEpsilon
	p.Sides = [2]frame.Triple{low.Sub(frame.V(room, room, room)).Triple(), high.Add(frame.V(room, room, room)).Triple()}
	p.centre = s.World(frame.Vec{})
	p.middle = s.ToMetric(low.Add(high).Times(0.5))
	p.half = s.ToMetric(p.Sides[1].Vec().Sub(p.Sides[0].Vec()).Times(0.5)).Max(frame.Vec{})
	p.shrink = frame.V(1-seamEpsilon/s.Half[0], 1-seamEpsilon/s.Half[1], 1-seamEpsilon/s.Half[2])
}

// Empty reports whether no object is in the box, other than by a placing.
func (s *Geometry) Empty() bool { return len(s.Sets)+len(s.Rasters) == 0 }

// AddPlacings checks some placings, and adds them to the geometry's. Their prototypes are the geometry's from
// a first one on. It hands each periodic copy's bounds, in units, to a function.
func (s *Geometry) AddPlacings(ctx context.Context, from *soa.Placings, firstPrototype int, bounded func(low, high frame.Vec)) error {
	if err := checkPlacings(from); err != nil {
		return err
	}
	b, left := builder{Frame: s.Frame}, MostCopies
	for row := range from.Len() {
		if row%chunk == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		last := len(s.Placings)
		s.Placings = slices.Grow(s.Placings, 1)
		p := &s.Placings[:last+1][last]
		site, low, high, err := s.readPlacing(from, row, firstPrototype, p)
		switch {
		case err != nil:
			return err
		case high.Sub(low).Most() < 1: // no gaze can meet it
		case high.Max(low.Times(-1)).Sub(s.Half.Vec()).Most() < -BoundsEpsilon:
			s.Placings = s.Placings[:last+1]
			settle(p, site)
			bounded(low, high)
		case b.misses(low, high):
		case b.remote(low, high):
			return tooFar(row)
		default:
			first, count := b.images(low, high, BoundsEpsilon)
			copies := int(min(count.Product(), 2*MostCopies))
			if left -= max(copies-freeCopies, 0); left < 0 {
				return tooManyCopies(row)
			}
			settle(p, site.Sub(b.shift(first, count, 0)))
			own := *p
			for i := range copies {
				s.Placings = append(s.Placings, own)
				s.Placings[last+i].Site.Set(own.Site.Vec().Sub(b.shift(frame.Triple{}, count, i)))
				bounded(low.Sub(b.shift(first, count, i)), high.Sub(b.shift(first, count, i)))
			}
		}
		if len(s.Placings) > MostPlacings {
			return fmt.Errorf("row %d: with their periodic copies they are more than the limit, %d", row, MostPlacings)
		}
	}
	s.PlacingRows += from.Len()
	return nil
}

func settle(p *kernel.Placing, site frame.Vec) {
	settled := frame.V(frame.Settle(site.X), frame.Settle(site.Y), frame.Settle(site.Z))
	p.Site.Set(settled)
	p.Residue.Set(site.Sub(settled))
}

// readPlacing fills in a placing but for its site. It returns that and its bounds before any wrapping, in units.
func (s *Geometry) readPlacing(from *soa.Placings, row, firstPrototype int, p *kernel.Placing) (site, low, high frame.Vec, err error) {
	at, scale := frame.Vec(from.At.At(row)), cmp.Or(columns.At(from.Scale, row), 1)
	number, given := int(columns.At(from.Prototype, row)), len(s.Prototypes)-firstPrototype
	axes, err := axesOf(from.Rotation, row)
	switch {
	case err != nil:
		return site, low, high, err
	case !at.Finite():
		return site, low, high, fmt.Errorf("row %d: At is %v", row, at)
	case !(scale > 0 && scale <= math.MaxFloat64):
		return site, low, high, fmt.Errorf("row %d: Scale is %g; it must be positive and finite", row, scale)
	case number < 0 || number >= given:
		return site, low, high, fmt.Errorf("row %d: Prototype is %d, but there are %d", row, number, given)
	}
	prototype := s.Prototypes[firstPrototype+number]
	if prototype.Empty() {
		return site, low, high, nil
	}
	own, turn := &prototype.Prototype, rotation(axes)
	p.Row, p.Prototype = int32(s.PlacingRows+row), int32(firstPrototype+number)
	p.Layers, p.Owner = columns.At(from.Layers, row), columns.At(from.Owner, row)
	p.Stretch = scale * s.Metric / prototype.Metric
	shrink := own.shrink.Times(1 / p.Stretch)
	for a := range axes {
		row := axes[a].Times(shrink.Triple()[a])
		p.Inverse[0][a], p.Inverse[1][a], p.Inverse[2][a] = row.X, row.Y, row.Z
	}
	site = s.Place(at).Add(s.ToUnits(turn.apply(own.centre).Times(scale * s.Metric)))
	middle := site.Add(s.ToUnits(turn.apply(own.middle).Times(p.Stretch)))
	half := turn.reach(s.Frame, own.half.Times(p.Stretch))
	return site, middle.Sub(half), middle.Add(half), nil
}

// PlacedBounds returns those of one of the geometry's placings, in units.
func (s *Geometry) PlacedBounds(p *kernel.Placing) (low, high frame.Vec) {
	t, sides := s.Transform(p), &s.Prototypes[p.Prototype].Prototype.Sides
	return t.bounds(sides[0].Vec(), sides[1].Vec())
}

func checkPlacings(p *soa.Placings) error {
	rows := p.Len()
	if rows > MostPlacings {
		return fmt.Errorf("%d rows are more than the limit, %d", rows, MostPlacings)
	}
	names := [...]string{"At.Y", "At.Z", "Prototype", "Rotation", "Scale", "Layers", "Owner"}
	for i, length := range [...]int{len(p.At.Y), len(p.At.Z), len(p.Prototype), len(p.Rotation), len(p.Scale), len(p.Layers), len(p.Owner)} {
		if length > rows || length < rows && i < 2 {
			return fmt.Errorf("row %d: %s has %d rows, but At.X has %d", min(rows, length), names[i], length, rows)
		}
	}
	return nil
}

// A rotation has the unit vectors to which it takes the axes.
type rotation [3]frame.Vec

func (r *rotation) apply(v frame.Vec) frame.Vec {
	return r[0].Times(v.X).Add(r[1].Times(v.Y)).Add(r[2].Times(v.Z))
}

// reach returns how far a rotated box reaches from its centre, in units. Its half sides are metric.
func (r *rotation) reach(f *frame.Frame, half frame.Vec) frame.Vec {
	return f.ToUnits(r[0]).Abs().Times(half.X).Add(f.ToUnits(r[1]).Abs().Times(half.Y)).Add(f.ToUnits(r[2]).Abs().Times(half.Z))
}
