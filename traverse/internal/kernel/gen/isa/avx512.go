//go:build !neon

package isa

import (
	"github.com/mmcloughlin/avo/reg"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// AVX-512 gives some kernels a second twin, of sixteen lanes. Most instructions keep their names from
// AVX2. This file has those that differ, for the operations that these kernels use; the assembler refuses the others.

// masks holds the mask register that stands for each result of a comparison.
var masks map[Operand]reg.OpmaskVirtual

// Wide returns a generator of the same kernel in sixteen lanes. The twin's name ends in Wide.
func Wide(generate func()) func() {
	return func() {
		Lanes, masks = kernel.MostWidth, map[Operand]reg.OpmaskVirtual{}
		generate()
		Lanes, masks = Width, nil
	}
}

func wide() bool { return Lanes > Width }

func newVector() Vector {
	if wide() {
		return asm.ZMM()
	}
	return asm.YMM()
}

func newMask() (Vector, reg.OpmaskVirtual) {
	v := asm.ZMM()
	masks[v] = asm.K()
	return v, masks[v]
}

// maskOf returns the register of a mask, or the signs of any other vector.
func maskOf(v Operand) reg.OpmaskVirtual {
	k, ok := masks[v]
	if !ok {
		k = asm.K()
		asm.VPMOVD2M(Load(v), k)
	}
	return k
}

// lanesOf spreads a mask over the lanes of a vector, and returns any other operand as it is.
func lanesOf(v Operand) Operand {
	k, ok := masks[v]
	if !ok {
		return v
	}
	r := asm.ZMM()
	asm.VPMOVM2D(k, r)
	return r
}

// comparison is a [Binary] whose wide form writes a mask register.
func comparison(instruction func(...Operand)) Binary {
	return func(a Operand, rest ...Operand) Vector {
		if !wide() {
			return binary(instruction)(a, rest...)
		}
		v, k := newMask()
		instruction(lanesOf(rest[0]), Load(a), k)
		return v
	}
}

// bitwise is a [Binary] with an instruction for each of AVX2, AVX-512 and mask registers.
func bitwise(narrow func(b, a, r Operand), lanes func(...Operand), ofMasks func(b, a, r Operand)) Binary {
	return func(a Operand, rest ...Operand) Vector {
		switch {
		case !wide():
			return fixed(narrow)(a, rest...)
		case len(rest) == 1 && masks[a] != nil && masks[rest[0]] != nil:
			v, k := newMask()
			ofMasks(masks[rest[0]], masks[a], k)
			return v
		}
		return binary(lanes)(a, rest...)
	}
}

func moveWide(from, to Operand) {
	if k, ok := masks[to]; ok {
		asm.KMOVW(maskOf(from), k)
	} else {
		asm.VMOVDQU32(lanesOf(from), to)
	}
}

func roundWide(mode int, v Operand) Vector { return unary(asm.VRNDSCALEPS, imm8(mode))(v) }

func blendWide(mask, yes, no Operand) Vector {
	r := asm.ZMM()
	asm.VBLENDMPS(lanesOf(yes), Load(no), maskOf(mask), r)
	return r
}

func moveMaskWide(mask Operand) Scalar {
	bits := asm.GP64()
	asm.KMOVW(maskOf(mask), bits.As32())
	return bits
}

func compressWide(chosen Scalar) Compressor {
	k, lanes := asm.K(), asm.ZMM()
	asm.KMOVW(chosen.As32(), k)
	asm.VPCOMPRESSD_Z(Load(LaneNumbers()), k, lanes)
	return Compressor{lanes, chosen}
}
