package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// rasteriser is what the kernels for triangles and for discs share.
type rasteriser struct {
	*kernel.Rasteriser
	at          Fields
	done, found Scalar
	index       map[*kernel.Projection]Scalar // of the present objects in the projection's axis
}

func raster(name string, objects func(r *rasteriser)) {
	Begin(name, "r")
	model, at := Parameter[kernel.Rasteriser]("r")
	r := &rasteriser{model, at, Get64(at(&model.Done)), Get64(Imm(0)), map[*kernel.Projection]Scalar{}}
	full := NewLabel("full")
	Loop(r.done, at(&r.Count), Lanes, func() {
		JumpIf(r.found, Greater, Imm(kernel.FewSpans), full)
		for _, c := range []*kernel.Projection{&r.Along, &r.Across} {
			r.index[c] = Times(at(&c.Axis), kernel.LeafSize)
			AddTo(r.index[c], r.done)
		}
		objects(r)
	})
	Mark(full)
	Put64(at(&r.Done), r.done)
	Put64(at(&r.Found), r.found)
}

func (r *rasteriser) offset(c *kernel.Projection, k int) Vector {
	return Dot(Broadcast(r.at(&c.Scale)), r.at(&r.At[k]).Idx(r.index[c], 4), Broadcast(r.at(&c.Lean)), r.at(&r.At[k][2]).Idx(r.done, 4))
}

func (r *rasteriser) point(c *kernel.Projection, k int) Vector {
	level := Add(Broadcast(r.at(&c.Lap)), r.at(&r.At[k]).Idx(r.index[c], 4))
	return Add(Dot(level, Broadcast(r.at(&c.Scale)), Broadcast(r.at(&c.Lean)), r.at(&r.At[k][2]).Idx(r.done, 4)), Broadcast(r.at(&c.Shift)))
}

// rows emits the span of each object in each row from low up to high.
func (r *rasteriser) rows(low, high Operand, span func(row Vector) (from, to Vector)) {
	row, end := Max(Ceil(low), Float(0)), Min(high, Broadcast(r.at(&r.Rows)))
	if Lanes > Width { // objects are padded only to whole vectors of the usual width
		first := And(AddI(Broadcast(r.done), LaneNumbers()), Integer(-Width))
		end = And(AboveI(Broadcast(r.at(&r.Count)), first), end)
	}
	top, out := NewLabel("row"), NewLabel("out")
	inside := Below(row, end)
	JumpIfZero(MoveMask(inside), out)
	Mark(top)
	from, to := span(row)
	from, to = Max(Ceil(from), Float(0)), Min(Ceil(to), Broadcast(r.at(&r.Cols)))
	p := Compress(MoveMask(And(inside, Below(from, to))))
	first := Truncate(Add(Mul(row, Broadcast(r.at(&r.Pitch))), from))
	Store(r.at(&r.Spans).Idx(r.found, 4), p.Of(Or(ShiftLeft(first, kernel.LengthBits), Truncate(Sub(to, from)))))
	opaque := NewLabel("opaque")
	JumpIfZero(Get8(r.at(&r.Dims)), opaque)
	Store(r.at(&r.SpanDepths).Idx(r.found, 4), p.Of(r.at(&r.Depths).Idx(r.done, 4)))
	Mark(opaque)
	p.Advance(r.found)
	AddInto(row, Float(1))
	Store(inside, Below(row, end))
	JumpUnlessZero(MoveMask(inside), top)
	Mark(out)
}

func triangles() {
	raster("triangles", func(r *rasteriser) {
		var u, v [3]Vector
		for k := range 3 {
			u[k], v[k] = r.point(&r.Along, k), r.point(&r.Across, k)
		}
		for _, k := range []int{0, 1, 0} {
			swap := Below(v[k+1], v[k])
			u[k], u[k+1] = Blend(swap, u[k+1], u[k]), Blend(swap, u[k], u[k+1])
			v[k], v[k+1] = Min(v[k+1], v[k]), Max(v[k], v[k+1])
		}
		slope := func(low, high int) Vector { return Div(Sub(u[high], u[low]), Sub(v[high], v[low])) }
		slopes := [3]Vector{slope(0, 2), slope(0, 1), slope(1, 2)}
		r.rows(v[0], v[2], func(row Vector) (from, to Vector) {
			rise := Sub(row, v[0])
			long := Add(Mul(rise, slopes[0]), u[0])
			short := Blend(Below(row, v[1]), Add(Mul(rise, slopes[1]), u[0]), Add(Mul(Sub(row, v[1]), slopes[2]), u[1]))
			return Min(long, short), Max(long, short)
		})
	})
}

func discs() {
	raster("discs", func(r *rasteriser) {
		u, v := r.point(&r.Along, 0), r.point(&r.Across, 0)
		pu, pv, qu, qv := r.offset(&r.Along, 1), r.offset(&r.Across, 1), r.offset(&r.Along, 2), r.offset(&r.Across, 2)
		square := Dot(pv, pv, qv, qv)
		lean, girth := Div(Dot(pu, pv, qu, qv), square), Div(Abs(Sub(Mul(pu, qv), Mul(pv, qu))), square)
		reach := Sqrt(square)
		r.rows(Sub(v, reach), Add(v, reach), func(row Vector) (from, to Vector) {
			y := Sub(row, v)
			middle, half := Add(Mul(y, lean), u), Mul(Sqrt(Max(Sub(square, Mul(y, y)), Float(0))), girth)
			return Sub(middle, half), Add(middle, half)
		})
	})
}

func fillSpans() {
	Begin("fillSpans", "r")
	r, at := Parameter[kernel.Rasteriser]("r")
	words, ones := Get64(at(&r.Words)), Get32(Imm(-1))
	Count(Get64(at(&r.Found)), 1, func(i Scalar) {
		length := Get32(at(&r.Spans).Idx(i, 4))
		first, word := Get64(length), Get64(length)
		ShiftDown(first, kernel.LengthBits)
		ShiftDown(word, kernel.LengthBits+5)
		AndWith(first, Imm(31))
		AndWith(length, Imm(1<<kernel.LengthBits-1))
		long, short := NewLabel("long"), NewLabel("short")
		JumpIf(length, LessOrEqual, Imm(32), short)
		Mark(long)
		OrWith(At(words).Idx(word, 8), ShiftedUp(ones, first))
		AddTo(word, Imm(1))
		SubFrom(length, Imm(32))
		JumpIf(length, Greater, Imm(32), long)
		Mark(short)
		OrWith(At(words).Idx(word, 8), ShiftedUp(LowBits(ones, length), first))
	})
}

func dimSpans() {
	Begin("dimSpans", "r")
	r, at := Parameter[kernel.Rasteriser]("r")
	steps := Get64(at(&r.Steps))
	Count(Get64(at(&r.Found)), 1, func(i Scalar) {
		end, depth := Get32(at(&r.Spans).Idx(i, 4)), Get32(at(&r.SpanDepths).Idx(i, 4))
		first := Get64(end)
		ShiftDown(first, kernel.LengthBits)
		AndWith(end, Imm(1<<kernel.LengthBits-1))
		AddTo(end, first)
		AddTo(At(steps).Idx(first, 8), depth)
		SubFrom(At(steps).Idx(end, 8), depth)
	})
}
