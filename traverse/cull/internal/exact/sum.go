// Package exact finds the sign of a sum of products of float64 numbers, without rounding.
//
// It is a long accumulator, after Kulisch: a fixed-point number wide enough for every product. So,
// unlike floating-point expansions, it cannot overflow or underflow, and it never allocates.
package exact

import (
	"cmp"
	"math"
	"math/bits"
)

const (
	mostFactors = 4
	floatBits   = 2098 // from the least subnormal to the greatest finite number

	// One spare word takes the top of a shifted term, and another the carries.
	words = mostFactors*floatBits/64 + 2
)

// Factor is the unrounded sum of its two finite parts.
type Factor [2]float64

// Of returns x as a factor.
func Of(x float64) Factor { return Factor{x} }

// Diff returns a - b as a factor. It has one part if float64 can hold it, which halves the work.
func Diff(a, b float64) Factor {
	if d := a - b; a-d == b && d+b == a {
		return Factor{d}
	}
	return Factor{a, -b}
}

// Sum is a sum of products, which all have the same number of factors, four at most.
// The zero value is zero.
type Sum struct {
	sides [2][words]uint64 // the positive terms and the negative, so that a borrow never ripples
	used  int              // the words from here up are zero
}

// Add adds the product of the factors.
func (s *Sum) Add(factors ...Factor) { s.expand(0, factors) }

// Sub subtracts the product of the factors.
func (s *Sum) Sub(factors ...Factor) { s.expand(1, factors) }

// Sign returns -1, 0 or 1.
func (s *Sum) Sign() int {
	for i := s.used - 1; i >= 0; i-- {
		if plus, minus := s.sides[0][i], s.sides[1][i]; plus != minus {
			return cmp.Compare(plus, minus)
		}
	}
	return 0
}

// A term is digits << shift. Each of its factors counts in units of the least subnormal.
type term struct {
	digits [mostFactors]uint64
	shift  uint
	side   uint
}

// expand deposits a term for each way to choose one part of every factor.
func (s *Sum) expand(side uint, factors []Factor) {
	split := 0 // a bit for each factor of two parts
	for i, f := range factors {
		if f[1] != 0 {
			split |= 1 << i
		} else if f[0] == 0 {
			return
		}
	}
	for choice := range split + 1 {
		if choice&^split == 0 {
			t := term{digits: [mostFactors]uint64{1}, side: side}
			for i := range factors {
				t.multiply(factors[i][choice>>i&1], i+1)
			}
			s.deposit(&t)
		}
	}
}

// multiply scales a term by x, for a product that fits in so many digits.
func (t *term) multiply(x float64, digits int) {
	raw := math.Float64bits(x)
	mantissa, exponent := raw&(1<<52-1), uint(raw>>52&0x7ff)
	if exponent > 0 {
		mantissa, exponent = mantissa|1<<52, exponent-1
	}
	t.shift += exponent
	t.side ^= uint(raw >> 63)
	var above uint64
	for i, digit := range t.digits[:digits] {
		high, low := bits.Mul64(digit, mantissa)
		sum, carry := bits.Add64(low, above, 0)
		t.digits[i], above = sum, high+carry
	}
}

func (s *Sum) deposit(t *term) {
	side, at, shift := &s.sides[t.side], int(t.shift/64), t.shift%64
	var spilt, carry uint64
	for _, digit := range &t.digits {
		side[at], carry = bits.Add64(side[at], digit<<shift|spilt, carry)
		spilt = digit >> (64 - shift)
		at++
	}
	for ; spilt|carry != 0; at++ {
		side[at], carry = bits.Add64(side[at], spilt, carry)
		spilt = 0
	}
	s.used = max(s.used, at)
}
