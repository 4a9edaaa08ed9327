package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

// rasteriser is what the kernels for triangles and for discs share.
type rasteriser struct {
	*kernel.Rasteriser
	at          func(any) mem
	done, found scalar
	index       map[*kernel.Casting]scalar // of the present objects in the casting's axis
}

func raster(name string, objects func(r *rasteriser)) {
	begin(name, "r")
	model, at := parameter[kernel.Rasteriser]("r")
	r := &rasteriser{model, at, get64(at(&model.Done)), get64(imm(0)), map[*kernel.Casting]scalar{}}
	full := label("full")
	loop(r.done, at(&r.Count), width, func() {
		leaveIfAbove(r.found, kernel.FewSpans, full)
		for _, c := range []*kernel.Casting{&r.Along, &r.Across} {
			r.index[c] = asm.GP64()
			asm.IMUL3Q(imm(kernel.LeafSize), at(&c.Axis), r.index[c])
			asm.ADDQ(r.done, r.index[c])
		}
		objects(r)
	})
	mark(full)
	asm.MOVQ(r.done, at(&r.Done))
	asm.MOVQ(r.found, at(&r.Found))
}

func (r *rasteriser) offset(c *kernel.Casting, k int) vector {
	return dot(all(r.at(&c.Scale)), r.at(&r.At[k]).Idx(r.index[c], 4), all(r.at(&c.Lean)), r.at(&r.At[k][2]).Idx(r.done, 4))
}

func (r *rasteriser) point(c *kernel.Casting, k int) vector {
	level := add(all(r.at(&c.Lap)), r.at(&r.At[k]).Idx(r.index[c], 4))
	return add(dot(level, all(r.at(&c.Scale)), all(r.at(&c.Lean)), r.at(&r.At[k][2]).Idx(r.done, 4)), all(r.at(&c.Shift)))
}

// rows emits the span of each object in each row from low up to high.
func (r *rasteriser) rows(low, high op, span func(row vector) (from, to vector)) {
	row, end := greater(ceil(low), float(0)), lesser(high, all(r.at(&r.Rows)))
	top, out := label("row"), label("out")
	inside := below(row, end)
	leaveIfZero(signs(inside), out)
	mark(top)
	from, to := span(row)
	from, to = greater(ceil(from), float(0)), lesser(ceil(to), all(r.at(&r.Cols)))
	p := pack(signs(and(inside, below(from, to))))
	first := truncate(add(mul(row, all(r.at(&r.Pitch))), from))
	set(r.at(&r.Spans).Idx(r.found, 4), p.of(or(left(first, kernel.LengthBits), truncate(sub(to, from)))))
	p.advance(r.found)
	asm.VADDPS(float(1), row, row)
	set(inside, below(row, end))
	more := signs(inside)
	asm.TESTQ(more, more)
	asm.JNZ(top)
	mark(out)
}

func triangles() {
	raster("triangles", func(r *rasteriser) {
		var u, v [3]vector
		for k := range 3 {
			u[k], v[k] = r.point(&r.Along, k), r.point(&r.Across, k)
		}
		for _, k := range []int{0, 1, 0} {
			swap := below(v[k+1], v[k])
			u[k], u[k+1] = pick(swap, u[k+1], u[k]), pick(swap, u[k], u[k+1])
			v[k], v[k+1] = lesser(v[k+1], v[k]), greater(v[k], v[k+1])
		}
		slope := func(low, high int) vector { return div(sub(u[high], u[low]), sub(v[high], v[low])) }
		slopes := [3]vector{slope(0, 2), slope(0, 1), slope(1, 2)}
		r.rows(v[0], v[2], func(row vector) (from, to vector) {
			rise := sub(row, v[0])
			long := add(mul(rise, slopes[0]), u[0])
			short := pick(below(row, v[1]), add(mul(rise, slopes[1]), u[0]), add(mul(sub(row, v[1]), slopes[2]), u[1]))
			return lesser(long, short), greater(long, short)
		})
	})
}

func discs() {
	raster("discs", func(r *rasteriser) {
		u, v := r.point(&r.Along, 0), r.point(&r.Across, 0)
		pu, pv, qu, qv := r.offset(&r.Along, 1), r.offset(&r.Across, 1), r.offset(&r.Along, 2), r.offset(&r.Across, 2)
		square := dot(pv, pv, qv, qv)
		lean, girth := div(dot(pu, pv, qu, qv), square), div(abs(sub(mul(pu, qv), mul(pv, qu))), square)
		reach := sqrt(square)
		r.rows(sub(v, reach), add(v, reach), func(row vector) (from, to vector) {
			y := sub(row, v)
			middle, half := add(mul(y, lean), u), mul(sqrt(greater(sub(square, mul(y, y)), float(0))), girth)
			return sub(middle, half), add(middle, half)
		})
	})
}

func paint() {
	begin("paint", "r")
	r, at := parameter[kernel.Rasteriser]("r")
	words, ones := get64(at(&r.Words)), get32(imm(-1))
	count(get64(at(&r.Found)), 1, func(i scalar) {
		length := get32(at(&r.Spans).Idx(i, 4))
		first, word, bits := get64(length), get64(length), asm.GP64()
		asm.SHRL(imm8(kernel.LengthBits), first.As32())
		asm.SHRL(imm8(kernel.LengthBits+5), word.As32())
		asm.ANDL(imm(31), first.As32())
		asm.ANDL(imm(1<<kernel.LengthBits-1), length.As32())
		long, short := label("long"), label("short")
		asm.CMPQ(length, imm(32))
		asm.JLE(short)
		mark(long)
		asm.SHLXQ(first, ones, bits)
		asm.ORQ(bits, mem{Base: words, Index: word, Scale: 8})
		asm.INCQ(word)
		asm.SUBQ(imm(32), length)
		leaveIfAbove(length, 32, long)
		mark(short)
		asm.BZHIQ(length, ones, bits)
		asm.SHLXQ(first, bits, bits)
		asm.ORQ(bits, mem{Base: words, Index: word, Scale: 8})
	})
}
