//go:build neon

package isa

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/arm64"
)

// access is a form of load and store.
type access struct {
	mnemonic string
	class    arm64.Class
	size     int
}

var (
	bytes1, bytes4, bytes8 = access{"MOVBU", arm64.General, 1}, access{"MOVWU", arm64.General, 4}, access{"MOVD", arm64.General, 8}
	signed4                = access{"MOVW", arm64.General, 4}
	lane32, lane64, lanes  = access{"FMOVS", arm64.Vector, 4}, access{"FMOVD", arm64.Vector, 8}, access{"FMOVQ", arm64.Vector, 16}
)

func (a access) bank() string { return [...]string{arm64.General: "R", arm64.Vector: "F"}[a.class] }

func (a access) load(m Address) arm64.Reg {
	text, operands := m.operand(a.size)
	r := asm.NewReg(a.class)
	asm.Emit(op(arm64.Load, "%s %s, %s{d}", a.mnemonic, text, a.bank()), r, operands...)
	return r
}

func (a access) store(m Address, r arm64.Reg) {
	text, operands := m.operand(a.size)
	asm.Emit(op(arm64.Store, "%s %s{%d}, %s", a.mnemonic, a.bank(), len(operands), text), 0, append(operands, r)...)
}

// operand returns the address in a form that a load or a store of a size takes, and the registers in it.
func (m Address) operand(size int) (string, []arm64.Reg) {
	if m.index != nil && m.Disp == 0 && size < lanes.size && int(m.scale) == size {
		return "(R{0})(R{1}" + shiftOf(m.scale) + ")", []arm64.Reg{m.base(), m.index.Reg}
	}
	base, offset := m.split(size)
	return fmt.Sprintf("%d(R{0})", offset), []arm64.Reg{base}
}

// split returns a register and an offset that is up to 4,095 times a size. Addresses near each other get the same register.
func (m Address) split(size int) (base arm64.Reg, offset int) {
	offset = max(m.Disp, 0) % (4096 * size) / size * size
	base = plus(m.base(), m.Disp-offset)
	if m.index != nil {
		base = general(pure("ADD R{1}%s, R{0}, R{d}", shiftOf(m.scale)), base, m.index.Reg)
	}
	return base, offset
}

func (m Address) base() arm64.Reg {
	if t, ok := m.Base.(*table); ok {
		return t.address()
	}
	return m.Base.(Scalar).Reg
}

func shiftOf(scale uint8) string {
	if scale == 1 {
		return ""
	}
	return fmt.Sprintf("<<%d", bits.TrailingZeros8(scale))
}

// known returns the words at an address, if they are constant.
func known(x Operand) ([]uint32, bool) {
	m, _ := x.(Address)
	if t, ok := m.Base.(*table); ok && m.index == nil {
		return t.words[m.Disp/4:], true
	}
	return nil, false
}

func constantHalf(words [4]uint32) arm64.Reg {
	if b := words[0] & 0xff; words == fourOf(b*0x01010101) {
		return half(constant("VMOVI $%d, V{d}.B16", b))
	}
	i := slices.IndexFunc(slices.Collect(slices.Chunk(constants.words, 4)), func(w []uint32) bool { return [4]uint32(w) == words })
	if i < 0 {
		i = len(constants.words) / 4
		constants.words = append(constants.words, words[:]...)
	}
	return half(constant("FMOVQ %d(R{0}), F{d}", 16*i), pool.Reg)
}

func fourOf(word uint32) [4]uint32 { return [4]uint32{word, word, word, word} }

func loadHalf(m Address) arm64.Reg {
	if words, ok := known(m); ok {
		return constantHalf([4]uint32(words))
	}
	return lanes.load(m)
}

func Put8(to Address, from Operand) { bytes1.store(to, value(from)) }

func JumpIfTrue(flag Address, to Label) { JumpUnlessZero(Get8(flag), to) }

func JumpIfNegative32(x Address, to Label) { branch("TBNZ $31, R{0}, ", to, bytes4.load(x)) }

func Prefetch(m Address) { prefetch(m, "PLDL1KEEP") }

func PrefetchFar(m Address) { prefetch(m, "PLDL2KEEP") }

func prefetch(m Address, level string) {
	base, offset := m.split(8)
	asm.Emit(op(arm64.Hint, "PRFM %d(R{0}), %s", offset, level), 0, base)
}

func GatherEach(array func(lane int) Scalar, index Operand) Vector {
	indices := Load(index)
	return eachHalf(func(h int) (r arm64.Reg) {
		for lane := range Width / 2 {
			item := Item(array(h*Width/2+lane), &scalar{general(pure("VMOV V{0}.S[%d], R{d}", lane), indices.halves[h])})
			if lane == 0 {
				r = lane32.load(item)
			} else {
				insert(r, op(arm64.Insert, "VLD1 (R{0}), V{d}.S[%d]", lane), AddressOf(item).Reg)
			}
		}
		return r
	})
}

func GatherInserting(array Scalar, index Operand) Vector { return Gather(array, index) }

func LoadColumns(from func(lane int) Address, _, _ int) [4]Vector {
	var rows [4]Vector
	for i := range rows {
		rows[i] = eachHalf(func(h int) arm64.Reg { return loadHalf(from(i + h*Width/2)) })
	}
	return Transpose(rows)
}

func StoreWidened(to Address, v Vector) {
	for h, floats := range v.halves {
		Store(to.Offset(h*4*Width), vectorOf(half(word(0x0e617800, "fcvtl v{d}.2d, v{0}.2s"), floats), half(word(0x4e617800, "fcvtl2 v{d}.2d, v{0}.4s"), floats)))
	}
}
