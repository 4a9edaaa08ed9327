//go:build !neon

package isa

// Load returns a vector in a register: the same one, if it is in one.
func Load(v Operand) Vector {
	if r, ok := lanesOf(v).(Vector); ok {
		return r
	}
	return Copy(v)
}

// Copy returns a vector in a new register.
func Copy(v Operand) Vector {
	r := newVector()
	move(v, r)
	return r
}

// Store puts a vector at an address, or updates a register.
func Store(to, v Operand) {
	if masks[to] == nil {
		v = Load(v)
	}
	move(v, to)
}

func move(from, to Operand) {
	if wide() {
		moveWide(from, to)
	} else {
		asm.VMOVDQU(from, to)
	}
}

// Zero returns a vector of zeros.
func Zero() Vector {
	r := newVector()
	asm.VPXOR(r, r, r)
	return r
}

// Broadcast fills a vector with four bytes of memory, or of a scalar.
func Broadcast(from Operand) Vector {
	r := newVector()
	if gp, ok := from.(Scalar); ok {
		asm.VMOVD(gp.As32(), r.AsX())
		from = r.AsX()
	}
	asm.VBROADCASTSS(from, r)
	return r
}

// Broadcast64 fills a vector with eight bytes of memory.
func Broadcast64(from Address) Vector { return unary(asm.VBROADCASTSD)(from) }

// StoreFirst stores the first four bytes of a vector.
func StoreFirst(to Address, v Vector) { asm.VMOVSS(v.AsX(), to) }

// StoreFirst64 stores the first eight bytes of a vector.
func StoreFirst64(to Address, v Vector) { asm.VMOVSD(v.AsX(), to) }

// LoadHalf fills both halves of a vector with half a vector of memory.
func LoadHalf(from Address) Vector {
	r := newVector()
	asm.VBROADCASTI128(from, r)
	return r
}

// StoreHalf stores the first half of a vector.
func StoreHalf(to Address, v Vector) { asm.VMOVDQU(v.AsX(), to) }

func binary(instruction func(...Operand)) Binary {
	return func(a Operand, rest ...Operand) Vector {
		left := Load(a)
		for _, b := range rest {
			r := newVector()
			instruction(lanesOf(b), left, r)
			left = r
		}
		return left
	}
}

func fixed(instruction func(b, a, r Operand)) Binary {
	return binary(func(ops ...Operand) { instruction(ops[0], ops[1], ops[2]) })
}

func compare(instruction func(...Operand), predicate int) Binary {
	return comparison(func(ops ...Operand) { instruction(imm8(predicate), ops[0], ops[1], ops[2]) })
}

func unary(instruction func(...Operand), first ...Operand) func(Operand) Vector {
	return func(a Operand) Vector {
		r := newVector()
		instruction(append(first[:len(first):len(first)], a, r)...)
		return r
	}
}

// Arithmetic. Min and Max return their second operand if the two are equal or unordered.
var (
	Add, Sub, Mul, Div         = binary(asm.VADDPS), binary(asm.VSUBPS), binary(asm.VMULPS), binary(asm.VDIVPS)
	Add64, Sub64, Mul64, Div64 = binary(asm.VADDPD), binary(asm.VSUBPD), binary(asm.VMULPD), binary(asm.VDIVPD)
	AddI, SubI, MulI           = binary(asm.VPADDD), binary(asm.VPSUBD), binary(asm.VPMULLD)
	Min, Max                   = binary(asm.VMINPS), binary(asm.VMAXPS)
	Min64, Max64               = binary(asm.VMINPD), binary(asm.VMAXPD)
	MinI, MaxI, MinUnsigned    = binary(asm.VPMINSD), binary(asm.VPMAXSD), binary(asm.VPMINUD)
	Sqrt, Sqrt64               = unary(asm.VSQRTPS), unary(asm.VSQRTPD)
	Floor, Ceil                = round(9), round(10)
	Floor64, Ceil64            = round64(9), round64(10)
	Round64                    = round64(8) // a half goes to the even side
)

// AddInto updates a sum in its register.
func AddInto(sum Vector, x Operand) { asm.VADDPS(x, sum, sum) }

// MinUnsignedInto updates a minimum in its register.
func MinUnsignedInto(least Vector, x Operand) { asm.VPMINUD(x, least, least) }

// FlipSignI negates the lanes of v in which like has its sign set. No lane of like may be all zeros.
func FlipSignI(v, like Operand) Vector { return fixed(asm.VPSIGND)(v, like) }

func round(mode int) func(Operand) Vector {
	return func(v Operand) Vector {
		if wide() {
			return roundWide(mode, v)
		}
		return unary(func(ops ...Operand) { asm.VROUNDPS(imm8(mode), ops[0], ops[1]) })(v)
	}
}

func round64(mode int) func(Operand) Vector {
	return unary(func(ops ...Operand) { asm.VROUNDPD(imm8(mode), ops[0], ops[1]) })
}

// Comparisons give masks. They are false for a NaN.
var (
	Below, AtMost     = compare(asm.VCMPPS, 0x11), compare(asm.VCMPPS, 0x12)
	Below64, AtMost64 = compare(asm.VCMPPD, 0x11), compare(asm.VCMPPD, 0x12)
	Equal64           = compare(asm.VCMPPD, 0)
	AboveI, EqualI    = comparison(asm.VPCMPGTD), comparison(asm.VPCMPEQD)
)

// Operations on bits. AndNot(mask, v) is v where the mask is clear. Shifts are by less than 32.
var (
	And                           = bitwise(asm.VPAND, asm.VPANDD, asm.KANDW)
	Or                            = bitwise(asm.VPOR, asm.VPORD, asm.KORW)
	Xor                           = bitwise(asm.VPXOR, asm.VPXORD, asm.KXORW)
	AndNot                        = bitwise(asm.VPANDN, asm.VPANDND, asm.KANDNW)
	ShiftLeftEach, ShiftRightEach = binary(asm.VPSLLVD), binary(asm.VPSRLVD)
	ShiftRightSignedEach          = binary(asm.VPSRAVD)
)

// ShiftLeft moves each lane's bits up.
func ShiftLeft(v Operand, bits int) Vector { return shift(asm.VPSLLD, v, bits) }

// ShiftRight moves each lane's bits down, and brings in zeros.
func ShiftRight(v Operand, bits int) Vector { return shift(asm.VPSRLD, v, bits) }

// ShiftRightSigned moves each lane's bits down, and keeps its sign.
func ShiftRightSigned(v Operand, bits int) Vector { return shift(asm.VPSRAD, v, bits) }

func shift(instruction func(...Operand), v Operand, bits int) Vector {
	if bits == 0 {
		return Load(v)
	}
	return unary(instruction, imm8(bits))(Load(v))
}

// Conversions between int32 and float32. Nearest takes halves to the even number. What does not fit has no meaning.
var ToFloat, Nearest, Truncate = unary(asm.VCVTDQ2PS), unary(asm.VCVTPS2DQ), unary(asm.VCVTTPS2DQ)

// LoadIntegers64 converts half a vector of int32 in memory to float64.
func LoadIntegers64(from Address) Vector { return unary(asm.VCVTDQ2PD)(from) }

// Widen converts the int32 in the first half of a vector to float64.
func Widen(v Vector) Vector { return unary(asm.VCVTDQ2PD)(v.AsX()) }

// Narrow rounds float64 to float32, in the first half of the result. The second is zero.
func Narrow(v Vector) Vector { return narrow(asm.VCVTPD2PSY, v) }

// Nearest64 rounds float64 that fit to int32, in the first half of the result. The second is zero.
func Nearest64(v Vector) Vector { return narrow(asm.VCVTPD2DQY, v) }

// NearestOrLeast64 is [Nearest64] that gives the least int32 for a NaN, or a number that does not fit.
func NearestOrLeast64(v Vector) Vector { return Nearest64(v) }

func narrow(instruction func(...Operand), v Vector) Vector {
	r := Zero() // or avo would keep the second half alive from the kernel's start
	instruction(v, r.AsX())
	return r
}

// Blend takes yes where the mask's sign is set, and otherwise no.
func Blend(mask, yes, no Operand) Vector {
	if wide() {
		return blendWide(mask, yes, no)
	}
	r := newVector()
	asm.VBLENDVPS(Load(mask), yes, Load(no), r)
	return r
}

// Blend64 is Blend for 64-bit lanes.
func Blend64(mask, yes, no Operand) Vector {
	r := newVector()
	asm.VBLENDVPD(Load(mask), yes, Load(no), r)
	return r
}

// MoveMask returns a bit for each lane: its sign.
func MoveMask(mask Operand) Scalar {
	if wide() {
		return moveMaskWide(mask)
	}
	bits := asm.GP64()
	asm.VMOVMSKPS(Load(mask), bits.As32())
	return bits
}

// MoveMask64 is MoveMask for 64-bit lanes.
func MoveMask64(mask Operand) Scalar {
	bits := asm.GP64()
	asm.VMOVMSKPD(Load(mask), bits.As32())
	return bits
}
