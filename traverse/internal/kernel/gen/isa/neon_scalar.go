//go:build neon

package isa

import (
	"fmt"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/arm64"
)

type immediate int64

func Imm(x int) Operand { return immediate(x) }

func At(base Scalar) Address { return Address{Base: base} }

// value returns a register that holds a scalar, a constant or eight bytes of memory. It must not be written.
func value(x Operand) arm64.Reg {
	switch x := literal(x).(type) {
	case Scalar:
		return x.Reg
	case immediate:
		return general(constant("MOVD $%d, R{d}", x))
	default:
		return bytes8.load(x.(Address))
	}
}

// literal turns the address of a constant into an immediate.
func literal(x Operand) Operand {
	if words, ok := known(x); ok {
		return immediate(uint64(words[0]) | uint64(words[1])<<32)
	}
	return x
}

// plus returns a register that holds a sum. It must not be written.
func plus(r arm64.Reg, x int) arm64.Reg {
	mnemonic := "ADD"
	if x < 0 {
		mnemonic, x = "SUB", -x
	}
	for _, part := range []int{x &^ 0xfff, x & 0xfff} {
		if part != 0 {
			r = general(pure("%s $%d, R{0}, R{d}", mnemonic, part), r)
		}
	}
	return r
}

func copied(r arm64.Reg) Scalar { return &scalar{general(move, r)} }

func AddressOf(m Address) Scalar { return copied(plus(m.split(1))) }

func Get64(from Operand) Scalar { return copied(value(from)) }

func Get32(from Operand) Scalar {
	switch from := from.(type) {
	case Address:
		return &scalar{bytes4.load(from)}
	case immediate:
		return Get64(immediate(uint32(from)))
	}
	return &scalar{general(pure("MOVWU R{0}, R{d}"), value(from))}
}

func Get8(from Address) Scalar { return &scalar{bytes1.load(from)} }

func GetSigned32(from Address) Scalar { return &scalar{signed4.load(from)} }

func put(to Operand, r arm64.Reg) {
	if m, ok := to.(Address); ok {
		bytes8.store(m, r)
		return
	}
	asm.Emit(move, to.(Scalar).Reg, r)
}

func Put64(to, from Operand) { put(to, value(from)) }

func Put32(to Address, from Operand) { bytes4.store(to, value(from)) }

func combine(mnemonic string, a, b Operand) arm64.Reg {
	return general(pure("%s R{1}, R{0}, R{d}", mnemonic), value(a), value(b))
}

func AddTo(to, x Operand) {
	if n, ok := x.(immediate); ok {
		put(to, plus(value(to), int(n)))
		return
	}
	put(to, combine("ADD", to, x))
}

func SubFrom(to, x Operand) {
	if n, ok := x.(immediate); ok {
		AddTo(to, -n)
		return
	}
	put(to, combine("SUB", to, x))
}

// isRun reports whether the set bits are all neighbours. A logical instruction can hold such a constant.
func isRun(x immediate) bool { return x > 0 && (x+x&-x)&x == 0 }

func logical(mnemonic string, to, x Operand) {
	if n, ok := x.(immediate); ok && isRun(n) {
		put(to, general(pure("%s $%d, R{0}, R{d}", mnemonic, n), value(to)))
		return
	}
	put(to, combine(mnemonic, to, x))
}

func AndWith(to, x Operand) { logical("AND", to, x) }

func OrWith(to, x Operand) { logical("ORR", to, x) }

func XorWith(to, x Operand) { logical("EOR", to, x) }

func ClearBits(to, x Scalar) { put(to, combine("BIC", to, x)) }

func MulBy(to Scalar, x Operand) { put(to, combine("MUL", to, x)) }

func ShiftUp(to Scalar, bits int) { put(to, general(pure("LSL $%d, R{0}, R{d}", bits), to.Reg)) }

func ShiftDown(to Scalar, bits int) { put(to, general(pure("LSR $%d, R{0}, R{d}", bits), to.Reg)) }

func Times(x Operand, factor int) Scalar {
	product := Get64(x)
	if factor&(factor-1) == 0 {
		ShiftUp(product, bits.TrailingZeros(uint(factor)))
	} else {
		MulBy(product, Imm(factor))
	}
	return product
}

func ShiftedUp(x, count Scalar) Scalar { return &scalar{combine("LSL", x, count)} }

func ShiftedDown(x, count Scalar) Scalar { return &scalar{combine("LSR", x, count)} }

func LowBits(x, count Scalar) Scalar {
	return &scalar{combine("BIC", x, ShiftedUp(Get64(Imm(-1)), count))}
}

// PopCount reads a table, since the instruction for it works only on vectors.
func PopCount(lanes Scalar) Scalar {
	counts := Table("popCounts", 1<<Width/4, func(i int) uint32 { return uint32(bits.OnesCount(uint(i)))*0x01010101 + 0x02010100 })
	return Get8(counts.Idx(lanes, 1))
}

func leadingZeros(r arm64.Reg) Scalar { return &scalar{general(pure("CLZ R{0}, R{d}"), r)} }

func LowestBit(bits Scalar) Scalar { return leadingZeros(general(pure("RBIT R{0}, R{d}"), bits.Reg)) }

func HighestBit(bits Scalar) Scalar {
	number := leadingZeros(bits.Reg)
	XorWith(number, Imm(63))
	return number
}

func WithoutLowestBit(bits Scalar) Scalar {
	return &scalar{combine("AND", bits, &scalar{plus(bits.Reg, -1)})}
}

func Before(end Operand, first, bits Scalar) Scalar {
	rest := &scalar{combine("SUB", end, first)}
	MoveIf(rest, Greater, Imm(Width), rest, Imm(Width))
	Put64(bits, LowBits(bits, rest))
	return bits
}

var conditionCodes = [...]string{
	Equal: "EQ", NotEqual: "NE", Less: "LT", LessOrEqual: "LE", Greater: "GT", GreaterOrEqual: "GE", NotBelowUnsigned: "HS",
}

// comparison returns the line that sets the flags, and its two operands.
func comparison(a, b Operand) (string, []arm64.Reg) {
	left := value(a)
	if n, ok := b.(immediate); ok && 0 <= n && n < 4096 {
		return fmt.Sprintf("CMP $%d, R{0}\n", n), []arm64.Reg{left, left}
	}
	return "CMP R{1}, R{0}\n", []arm64.Reg{left, value(b)}
}

func countIf(sum Scalar, a Operand, code string, b Operand) {
	compare, operands := comparison(a, b)
	put(sum, general(pure("%sCINC %s, R{2}, R{d}", compare, code), append(operands, sum.Reg)...))
}

func CountIfBelow(sum, a, b Scalar) { countIf(sum, a, "LO", b) }

func CountIfZero(sum, x Scalar) { countIf(sum, x, "EQ", Imm(0)) }

func CountUnlessZero(sum, x Scalar) { countIf(sum, x, "NE", Imm(0)) }

func MoveIf(a Operand, c Condition, b Operand, to Scalar, from Operand) {
	compare, operands := comparison(a, b)
	put(to, general(pure("%sCSEL %s, R{2}, R{3}, R{d}", compare, conditionCodes[c]), append(operands, value(from), to.Reg)...))
}

func branch(text string, to Label, operands ...arm64.Reg) {
	asm.Emit(arm64.Op{Kind: arm64.Branch, Text: text, Label: string(to)}, 0, operands...)
}

func Jump(to Label) { asm.Emit(arm64.Op{Kind: arm64.Jump, Text: "JMP ", Label: string(to)}, 0) }

func JumpIf(a Operand, c Condition, b Operand, to Label) {
	compare, operands := comparison(a, b)
	branch(compare+"B"+conditionCodes[c]+" ", to, operands...)
}

func JumpIfZero(x Scalar, to Label) { branch("CBZ R{0}, ", to, x.Reg) }

func JumpUnlessZero(x Scalar, to Label) { branch("CBNZ R{0}, ", to, x.Reg) }

func JumpIfAnyBit(x Scalar, bits int, to Label) {
	some := Get64(x)
	AndWith(some, Imm(bits))
	JumpUnlessZero(some, to)
}
