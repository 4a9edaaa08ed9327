package watch

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// patch is a set of eyes that lie close together, numbered from 0.
type patch interface {
	len() int
	locate(eyes []int32, into soa.Vecs) // in the world
	normals() []frame.Vec               // of unit length; or none, if all eyes have the same
	rows(rows []int32) []int32          // appends each eye's row in the readings
	loadBeam(*sweep.Beam)

	// places appends each eye's place in units, or for one outside the box a stand-in.
	places(list []frame.Vec, outside frame.Vec) []frame.Vec

	// shadow returns what has been cast on the patch's tile for a direction, or nil.
	shadow(dir int) *sweep.Shadow
}

// A worker watches one patch at a time.
type worker struct {
	*watch
	rasteriser   *sweep.Rasteriser
	beam         *sweep.Beam
	rasterBeam   *sweep.RasterBeam
	adder        kernel.Adder
	facer        kernel.Facer
	fieldSweeper sweep.FieldSweeper
	accumulators [2]accumulator // by the Along of their shadows

	patch                     patch
	taken                     [2]int // the run and the number of the patch
	beamLoaded, rastersLoaded bool   // whether each beam has the patch's eyes
	places                    []frame.Vec
	light                     []kernel.Light // by block of weightings, and then by eye
	eyes                      []int32
	numbers                   []int32 // 0, 1, 2 and so on
	deferred                  deferred
	depths                    []uint32
	transmittances            []float64
	points                    pointPatch
	normals                   []frame.Vec // of a patch of a map

	work trace.Work

	trapped, walks, swept int64
}

// watchPatch adds to the sums of a direction group those of its directions from first up to end.
func (k *worker) watchPatch(group, first, end int) {
	p := k.patch
	n, groups := p.len(), len(k.sums)
	k.adder.Normals = p.normals()
	k.light = columns.Reuse(k.light, n*len(k.dirs[0].plain))
	clear(k.light)
	for len(k.numbers) < n {
		k.numbers = append(k.numbers, int32(len(k.numbers)))
	}
	const reportEvery = 1 << 16
	unreported := 0
	for dir := end - 1; dir >= first && k.ctx.Err() == nil; dir-- {
		// The last directions of a sky are usually its lowest, and cost most, so from there they are
		// dealt to the groups in zigzag order.
		if turn := (len(k.dirs) - 1 - dir) % (2 * groups); turn != group && turn != 2*groups-1-group {
			continue
		}
		d := &k.dirs[dir]
		shadow := p.shadow(dir)
		unreported += n
		if shadow != nil {
			unreported -= n * shadowQuarters / 4
		}
		if unreported >= reportEvery {
			k.report(unreported)
			unreported = 0
		}
		if shadow != nil && len(shadow.Unsure) > 0 {
			k.eyes = p.(*mapPatch).list(shadow, shadow.Unsure, 0, k.eyes[:0])
			k.deferGazes(dir, k.eyes, nil, 0, nil)
		}
		switch {
		case !d.needed:
		case shadow == nil || len(shadow.Dark) == 0:
			k.eyes = append(k.eyes[:0], k.numbers[:n]...)
			if !d.always && (len(k.index.Sets) > 0 || !d.Sweeps) { // rasters alone cost less than this test
				k.eyes = k.keepFacing(k.eyes, d.Heading)
			}
			k.watchDirection(dir, k.eyes, shadow)
		case math.IsInf(shadow.Clear, 1) && !k.rastersLeft(shadow) && len(shadow.Depths) == 0:
			k.accumulate(p.(*mapPatch), shadow, d)
		default:
			k.eyes = p.(*mapPatch).list(shadow, shadow.Dark, math.MaxUint32, k.eyes[:0])
			k.watchDirection(dir, k.eyes, shadow)
		}
	}
	if onMap, ok := p.(*mapPatch); ok {
		k.flush(onMap, &k.accumulators[0])
		k.flush(onMap, &k.accumulators[1])
	}
	k.walkDeferred()
	k.report(unreported)
	k.eyes = p.rows(k.eyes[:0])
	for weighting, sums := range k.sums[group] {
		light := k.light[weighting/kernel.SumWidth*n:]
		for eye, row := range k.eyes {
			sums[row] += light[eye][weighting%kernel.SumWidth]
		}
	}
}

// keepFacing keeps the eyes whose normals face a heading.
func (k *worker) keepFacing(eyes []int32, heading frame.Vec) []int32 {
	kept := 0
	for _, eye := range eyes {
		eyes[kept] = eye
		kept += int(^math.Float64bits(k.adder.Normals[eye].Dot(heading)) >> 63)
	}
	return eyes[:kept]
}

// watchDirection finishes a direction for the listed eyes, by the beam or by deferring their gazes.
func (k *worker) watchDirection(dir int, eyes []int32, shadow *sweep.Shadow) {
	d, seen := &k.dirs[dir], 0.0
	if shadow != nil {
		seen = shadow.Clear
	}
	switch {
	case len(eyes) == 0:
	case math.IsInf(seen, 1) || d.Sweeps && len(k.index.Sets) == 0:
		k.deliver(dir, eyes, nil, shadow)
	case !d.Sweeps || len(eyes) < sweep.MinBeamEyes && !k.SweepOnly:
		k.deferGazes(dir, eyes, nil, undimmed(seen, shadow), shadow)
	default:
		if k.beam == nil {
			k.beam = sweep.NewBeam()
		}
		if !k.beamLoaded {
			k.patch.loadBeam(k.beam)
			k.beamLoaded = true
		}
		r := k.beam.Sweep(k.ctx, &d.Direction, eyes, shadow, k.SweepOnly)
		k.swept, k.beam.Swept = k.swept+k.beam.Swept, 0
		k.deliver(dir, r.Sky, r.Depth, shadow)
		k.deferGazes(dir, r.Unsure, nil, 0, shadow)
		k.deferGazes(dir, r.Lit, nil, undimmed(r.Clear, shadow), shadow)
	}
}

// undimmed returns how much of a distance that no opaque object blocks a walk may skip.
func undimmed(distance float64, shadow *sweep.Shadow) float64 {
	if shadow.Dimmed() {
		return 0
	}
	return distance
}

// rastersLeft reports whether there are rasters that a shadow, or nil, has not cast.
func (k *worker) rastersLeft(shadow *sweep.Shadow) bool {
	rasters := k.index.Rasters
	if shadow != nil {
		rasters = k.index.Mosaic()
	}
	return slices.ContainsFunc(rasters, func(r *geom.Raster) bool { return !shadow.HasCast(r) })
}

// deliver takes the eyes that the sweeps of primitives leave lit all the way, and their optical depths or nil.
// It takes them through the rasters that are left, and adds their light.
func (k *worker) deliver(dir int, eyes []int32, depths []uint32, shadow *sweep.Shadow) {
	if shadow.Dimmed() {
		k.depths = k.patch.(*mapPatch).depths(shadow, eyes, depths, k.depths)
		depths = k.depths
	}
	switch {
	case !k.rastersLeft(shadow):
	case len(eyes) < sweep.MinBeamEyes && !k.SweepOnly || !sweep.CanCast(k.index.Geometry):
		k.deferRasters(dir, eyes, depths, shadow)
		return
	default:
		if k.rasterBeam == nil {
			k.rasterBeam = sweep.NewRasterBeam()
		}
		if !k.rastersLoaded {
			k.places = k.patch.places(k.places[:0], frame.V(math.NaN(), 0, 0))
			k.rasterBeam.SetEyes(k.index.Geometry, k.places)
			k.rastersLoaded = true
		}
		r := k.rasterBeam.Sweep(k.ctx, &k.dirs[dir].Direction, eyes, depths, shadow)
		k.deferRasters(dir, r.Unsure, r.UnsureDepth, shadow)
		eyes, depths = r.Sky, r.Depth
	}
	if shadow != nil && shadow.Ground != nil && len(shadow.Depths) > 0 {
		k.depths = k.patch.(*mapPatch).depths(shadow, eyes, depths, k.depths)
		depths = k.depths
	}
	k.adder.Dim(eyes, depths)
	k.add(&k.dirs[dir])
}

// deferRasters leaves the rasters to the walk, which adds any canopy itself.
func (k *worker) deferRasters(dir int, eyes []int32, depths []uint32, shadow *sweep.Shadow) {
	k.adder.Dim(eyes, depths)
	k.transmittances = append(k.transmittances[:0], k.adder.Passed...)
	k.deferGazes(dir, eyes, k.transmittances, math.Inf(1), shadow)
}

// add gives the adder's eyes the light of a direction.
func (k *worker) add(d *direction) {
	a := &k.adder
	a.Heading = d.Heading
	for block := range d.plain {
		a.Sums = k.light[block*k.patch.len():]
		a.Plain = d.plain[block]
		a.Facing = d.facing[block]
		if a.Plain != (kernel.Light{}) || a.Facing != (kernel.Light{}) {
			a.Add()
		}
	}
}
