package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// This file is the instruction set, AVX2. The kernels are written in its words, over any width.
// A vector is a register or an address, and a mask is a vector whose lanes are all ones or zero.

const width = kernel.Width

type vector = reg.VecVirtual

// hold returns a vector in a register: the same one, if it is in one.
func hold(v op) vector {
	if r, ok := v.(vector); ok {
		return r
	}
	return clone(v)
}

func clone(v op) vector {
	r := asm.YMM()
	asm.VMOVDQU(v, r)
	return r
}

// set stores a vector at an address, or gives a register a new value.
func set(to, v op) { asm.VMOVDQU(hold(v), to) }

// all broadcasts four bytes.
func all(from op) vector {
	r := asm.YMM()
	if gp, ok := from.(scalar); ok {
		asm.VMOVD(gp.As32(), r.AsX())
		from = r.AsX()
	}
	asm.VBROADCASTSS(from, r)
	return r
}

func binary(instruction func(...op)) func(a op, rest ...op) vector {
	return func(a op, rest ...op) vector {
		left := hold(a)
		for _, b := range rest {
			r := asm.YMM()
			instruction(b, left, r)
			left = r
		}
		return left
	}
}

func fixed(instruction func(b, a, r op)) func(a op, rest ...op) vector {
	return binary(func(ops ...op) { instruction(ops[0], ops[1], ops[2]) })
}

func compare(predicate int) func(a op, rest ...op) vector {
	return fixed(func(b, a, r op) { asm.VCMPPS(imm8(predicate), b, a, r) })
}

func unary(instruction func(...op), first ...op) func(op) vector {
	return func(a op) vector {
		r := asm.YMM()
		instruction(append(first[:len(first):len(first)], a, r)...)
		return r
	}
}

// Operations fold from the left. Those ending in I are on integers.
var (
	add, sub, mul, div = binary(asm.VADDPS), binary(asm.VSUBPS), binary(asm.VMULPS), binary(asm.VDIVPS)
	lesser, greater    = binary(asm.VMINPS), binary(asm.VMAXPS)
	below, atMost      = compare(0x11), compare(0x12)
	addI, subI, mulI   = binary(asm.VPADDD), binary(asm.VPSUBD), binary(asm.VPMULLD)
	minI, maxI, minU   = binary(asm.VPMINSD), binary(asm.VPMAXSD), binary(asm.VPMINUD)
	aboveI, equalI     = binary(asm.VPCMPGTD), binary(asm.VPCMPEQD)
	and, or, xor       = fixed(asm.VPAND), fixed(asm.VPOR), fixed(asm.VPXOR)
	unless             = fixed(asm.VPANDN) // unless(mask, v) is v where the mask is clear
	signedI            = fixed(asm.VPSIGND)
	shiftEach          = binary(asm.VPSLLVD)

	toFloat, nearest, truncate = unary(asm.VCVTDQ2PS), unary(asm.VCVTPS2DQ), unary(asm.VCVTTPS2DQ)
	sqrt                       = unary(asm.VSQRTPS)
	floor, ceil                = round(9), round(10)
)

func round(mode int) func(op) vector {
	return unary(func(ops ...op) { asm.VROUNDPS(imm8(mode), ops[0], ops[1]) })
}

func left(v op, bits int) vector  { return shift(asm.VPSLLD, v, bits) }
func right(v op, bits int) vector { return shift(asm.VPSRLD, v, bits) }

func shift(instruction func(...op), v op, bits int) vector {
	if bits == 0 {
		return hold(v)
	}
	return unary(instruction, imm8(bits))(hold(v))
}

func abs(v op) vector          { return and(v, integer(math.MaxInt32)) }
func signed(v, like op) vector { return xor(and(like, integer(math.MinInt32)), v) }

// dot returns the sum of the products of pairs, from the left.
func dot(pairs ...op) vector {
	sum := mul(pairs[0], pairs[1])
	for i := 2; i < len(pairs); i += 2 {
		sum = add(sum, mul(pairs[i], pairs[i+1]))
	}
	return sum
}

// pick takes yes where the mask's sign is set, and otherwise no.
func pick(mask, yes, no op) vector {
	r := asm.YMM()
	asm.VBLENDVPS(hold(mask), yes, hold(no), r)
	return r
}

// signs returns a bit for each lane.
func signs(mask op) scalar {
	bits := asm.GP64()
	asm.VMOVMSKPS(hold(mask), bits.As32())
	return bits
}

// gather loads lane by lane, since on most processors that beats the instruction of the name.
func gather(array scalar, index op) vector {
	indices := spill(index)
	var join func(first, n int) vector
	join = func(first, n int) vector {
		if n == 1 {
			return all(item(array, get32(indices.Offset(4*first))))
		}
		front, back, r := join(first, n/2), join(first+n/2, n/2), asm.YMM()
		asm.VPBLENDD(imm8((1<<(n/2)-1)<<(first+n/2)), back, front, r)
		return r
	}
	return join(0, width)
}

// spill keeps a vector on the stack.
func spill(v op) mem {
	m := asm.AllocLocal(4 * width)
	set(m, v)
	return m
}

// packer appends the chosen lanes of vectors to lists.
type packer struct {
	lanes  vector // the numbers of the chosen lanes, first
	chosen scalar
}

func pack(chosen scalar) packer {
	orders := table("orders", width<<width, func(i int) uint32 {
		set := i / width
		for range i % width {
			set &= set - 1
		}
		lane := 0
		for set != 0 && set>>lane&1 == 0 {
			lane++
		}
		return uint32(lane)
	})
	offset := asm.GP64()
	asm.RORXQ(imm8(64-5), chosen, offset)
	return packer{clone(mem{Base: address(orders), Index: offset, Scale: 1}), chosen}
}

func (p packer) of(v op) vector { return binary(asm.VPERMD)(p.lanes, v) }

// advance adds the number of chosen lanes to a length.
func (p packer) advance(length scalar) { tally(p.chosen, length) }

var tables = map[string]mem{}

func table(name string, length int, entry func(i int) uint32) mem {
	if _, ok := tables[name]; !ok {
		tables[name] = asm.StaticGlobal(name)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := 0; i < length; i += 2 {
			asm.AppendDatum(operand.U64(uint64(entry(i)) | uint64(entry(i+1))<<32))
		}
	}
	return tables[name]
}

func integer(x int32) mem {
	return table(fmt.Sprintf("all%08x", uint32(x)), width, func(int) uint32 { return uint32(x) })
}

func float(x float32) mem { return integer(int32(math.Float32bits(x))) }

// laneNumbers counts from 0.
func laneNumbers() mem { return table("lanes", width, func(i int) uint32 { return uint32(i) }) }

// Operations ending in 64 are on half as many lanes of float64.
var add64, sub64, mul64, greater64 = binary(asm.VADDPD), binary(asm.VSUBPD), binary(asm.VMULPD), binary(asm.VMAXPD)

func all64(from mem) vector { return unary(asm.VBROADCASTSD)(from) }

func setNearest64(to mem, v vector) {
	r := asm.XMM()
	asm.VCVTPD2DQY(v, r)
	asm.VMOVDQU(r, to)
}

// setWidened stores a vector as float64.
func setWidened(to mem, v vector) {
	upper := asm.XMM()
	asm.VEXTRACTF128(imm8(1), v, upper)
	set(to, unary(asm.VCVTPS2PD)(v.AsX()))
	set(to.Offset(4*width), unary(asm.VCVTPS2PD)(upper))
}
