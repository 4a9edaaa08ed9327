// Package numeric reads the numbers of binary formats whose type is known only from the file.
package numeric

import (
	"encoding/binary"
	"math"
)

// Type is an integer of 1, 2, 4 or 8 bytes, or a float of 4 or 8.
type Type struct {
	Size          int
	Signed, Float bool
}

// Value returns the number that the low bytes of a word hold.
func (t Type) Value(word uint64) float64 {
	spare := uint(64-8*t.Size) & 63
	switch {
	case t.Float && t.Size == 4:
		return float64(math.Float32frombits(uint32(word)))
	case t.Float:
		return math.Float64frombits(word)
	case t.Signed:
		return float64(int64(word<<spare) >> spare)
	}
	return float64(word << spare >> spare)
}

// Word returns up to eight bytes as one unsigned integer.
func Word[T string | []byte](bytes T, bigEndian bool) (word uint64) {
	if len(bytes) == 4 && !bigEndian { // nearly all numbers
		return uint64(binary.LittleEndian.Uint32([]byte(bytes)))
	}
	for i := range len(bytes) {
		if !bigEndian {
			i = len(bytes) - 1 - i
		}
		word = word<<8 | uint64(bytes[i])
	}
	return word
}
