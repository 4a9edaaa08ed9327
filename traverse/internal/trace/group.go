package trace

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A group is a vector of rays, with gazes from consecutive rows.
type group struct {
	row        int
	rays       uint8 // a bit for each that has a gaze,
	unfinished uint8 // for each that is still under way,
	inLanes    uint8 // and for each that has a lane
}

const wholeGroup = 1<<kernel.Width - 1

func bitOf(ray int32) uint8 { return 1 << (uint32(ray) % kernel.Width) }

func (g *group) hasLane(ray int32) bool { return g.inLanes&bitOf(ray) != 0 }

func (b *Batcher) bindLegs() {
	l, batch := &b.legs, &b.batch
	l.Enclose(b.tree.Frame)
	from := [...][]float64{batch.From.X, batch.From.Y, batch.From.Z}
	for a, dir := range [...][]float64{batch.Dir.X, batch.Dir.Y, batch.Dir.Z} {
		for i := range b.eye[a] {
			b.eye[a][i] = batch.Eye.Triple()[a]
		}
		l.In.From[a], l.In.Dir[a] = input(from[a], b.eye[a][:]), input(dir, nil)
	}
	l.In.Near, l.In.Range = input(batch.Near, b.zeros[:]), input(batch.Range, b.zeros[:])
	if len(batch.Swept) > 0 { // a gaze has not both, and they are the same to a triangle
		l.In.Near = input(batch.Swept, nil)
	}
	l.In.Layers = input(batch.Layers, b.noLayers[:])
	l.Out = kernel.LegsOut{Distance: b.ends.Distance, At: [...][]float64{b.ends.At.X, b.ends.At.Y, b.ends.At.Z}}
}

func input[T any](column, standIn []T) kernel.Input[T] {
	if len(column) == 0 {
		return kernel.Input[T]{Rows: standIn}
	}
	return kernel.Input[T]{Rows: column, Mask: -1}
}

// startGroup gives a group the next rows.
func (b *Batcher) startGroup(number int) {
	g, first := &b.groups[number], int32(number*kernel.Width)
	n := int32(min(b.end-b.next, kernel.Width))
	all := uint8(1<<n - 1)
	*g = group{row: b.next, rays: all, unfinished: all}
	b.next += int(n)
	byVector := all == wholeGroup && len(b.tree.Rasters) == 0
	if byVector {
		b.legs.Row, b.legs.Ray = g.row, int(first)
		b.legs.Start(&b.wavefront)
	}
	for ray := first; ray < first+n; ray++ {
		root := b.tree.Root
		if !byVector || b.legs.Exit[ray] == kernel.Unusual {
			b.startLane(ray)
			var s status
			if root, s = b.aim(&b.lanes[ray]); s == finished {
				root = kernel.Ref(kernel.EndRef) // so that a run of faulty gazes does not nest calls
			}
		}
		b.wavefront.Ready.Add(ray, root)
	}
}

// startLane gives a ray's gaze a lane, at its first leg.
func (b *Batcher) startLane(ray int32) {
	g := &b.groups[ray/kernel.Width]
	g.inLanes |= bitOf(ray)
	var gaze Gaze
	b.batch.read(g.row+int(ray%kernel.Width), &gaze)
	b.lanes[ray].start(b.tree.Frame, &gaze)
}

// endsInFirstLeg reports whether a gaze without a lane is done when its ray is.
func (b *Batcher) endsInFirstLeg(ray int32) bool {
	r := &b.wavefront.Rays[ray]
	return b.legs.Exit[ray]&kernel.Onward == 0 || b.legs.Leave[ray] > r.Until || b.goal != First && r.Row >= 0
}

// finish notes that a gaze is done. With the last of its group, their ends are written.
func (b *Batcher) finish(ray int32) {
	number := int(ray / kernel.Width)
	g := &b.groups[number]
	if g.unfinished &^= bitOf(ray); g.unfinished != 0 {
		return
	}
	first := number * kernel.Width
	if b.goal == Sky {
		b.endSkyGroup(g, first)
	} else {
		b.endGroup(g, first)
	}
	if b.next < b.end {
		b.startGroup(number)
	} else {
		b.active--
	}
}

func (b *Batcher) endGroup(g *group, first int) {
	if g.inLanes != g.rays {
		b.endRays(g.row, first)
	}
	var gaze Gaze
	var end End
	for set := g.inLanes; set != 0; set &= set - 1 {
		i := bits.TrailingZeros8(set)
		l := &b.lanes[first+i]
		if l.path.Fate == frame.Invalid && !l.blocked || l.path.Fate == frame.Outside {
			b.batch.read(g.row+i, &gaze)
		}
		b.conclude(l, &gaze, &end)
		b.ends.write(g.row+i, &end)
	}
}

// endRays writes the ends of a whole group as the kernels have them.
func (b *Batcher) endRays(row, first int) {
	b.legs.Row, b.legs.Ray = row, first
	b.legs.End(&b.wavefront)
	e := &b.ends
	rays, exits := b.wavefront.Rays[first:][:kernel.Width], b.legs.Exit[first:][:kernel.Width]
	fates, shapes := e.Fate[row:][:kernel.Width], e.Shape[row:][:kernel.Width]
	rows, passed := e.Row[row:][:kernel.Width], e.Transmittance[row:][:kernel.Width]
	for i := range kernel.Width {
		hit := rays[i].Row
		fate, solid := frame.Fate(exits[i]&kernel.FateMask), soa.Shape(0)
		if hit >= 0 {
			fate, solid = frame.Blocked, soa.Triangle
		}
		fates[i], shapes[i], rows[i] = fate, solid, int(hit)
		passed[i] = oneIf(hit < 0)
	}
	if b.batch.Normals {
		for i := range kernel.Width {
			e.Normal.Set(row+i, soa.Vec(b.normalOfRay(&rays[i], row+i)))
		}
	}
}

func (b *Batcher) normalOfRay(r *kernel.Ray, row int) frame.Vec {
	if r.Row < 0 {
		return frame.Vec{}
	}
	heading, _ := frame.Vec(b.batch.Dir.At(row)).Unit()
	return facing(shape.Normal(b.tree.Frame, &b.tree.Sources[0].Triangles[r.Primitive]), heading)
}

func (b *Batcher) endSkyGroup(g *group, first int) {
	for i := range bits.Len8(g.rays) {
		row, ray := g.row+i, int32(first+i)
		if !g.hasLane(ray) {
			fate := frame.Fate(b.legs.Exit[ray] & kernel.FateMask)
			b.ends.Transmittance[row] = oneIf(b.wavefront.Rays[ray].Row < 0) * oneIf(ReachesSky(fate, b.batch.Dir.Z[row]))
			continue
		}
		l := &b.lanes[ray]
		b.ends.Transmittance[row] = 0
		switch {
		case l.blocked:
		case ReachesSky(l.path.Fate, l.path.Heading[2]):
			b.ends.Transmittance[row] = b.transmittance(l)
		case l.path.Fate == frame.Trapped:
			b.trapped++
		}
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) float64 {
	var one uint64
	if condition {
		one = math.Float64bits(1)
	}
	return math.Float64frombits(one)
}
