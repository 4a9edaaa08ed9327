package exact

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func hardNumber(rng *rand.Rand) float64 {
	mantissa := []float64{0, 0.5, 1 - 0x1p-53, rng.Float64()}[rng.IntN(4)]
	exponent := []int{-1073, -1021, 0, 1024, rng.IntN(60), rng.IntN(2098) - 1073}[rng.IntN(6)]
	return math.Copysign(math.Ldexp(mantissa, exponent), rng.NormFloat64())
}

// value reads a sum of products of so many factors.
func (s *Sum) value(factors int) *big.Float {
	var sides [2]big.Int
	for side := range sides {
		for i := s.used - 1; i >= 0; i-- {
			sides[side].Lsh(&sides[side], 64).Or(&sides[side], new(big.Int).SetUint64(s.sides[side][i]))
		}
	}
	units := wide(0).SetInt(sides[0].Sub(&sides[0], &sides[1]))
	return units.SetMantExp(units, -1074*factors)
}

// wide returns x with enough bits that nothing here rounds.
func wide(x float64) *big.Float { return big.NewFloat(x).SetPrec(10_000) }

func TestSumKeepsEveryBit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var sum Sum
		factors, want := make([]Factor, 1+rng.IntN(mostFactors)), wide(0)
		for range rng.IntN(7) {
			product := wide(1)
			for i := range factors {
				a, b := hardNumber(rng), hardNumber(rng)
				factors[i] = Diff(a, b)
				product.Mul(product, wide(0).Sub(wide(a), wide(b)))
			}
			if rng.IntN(2) == 0 {
				sum.Add(factors...)
				want.Add(want, product)
			} else {
				sum.Sub(factors...)
				want.Sub(want, product)
			}
		}
		if got := sum.value(len(factors)); got.Cmp(want) != 0 || sum.Sign() != want.Sign() {
			t.Fatalf("got %x of sign %d, want %x", got, sum.Sign(), want)
		}
	}
}

func TestLeastTermOutlivesTheGreatest(t *testing.T) {
	great, least := Diff(math.MaxFloat64, -math.MaxFloat64), Of(math.SmallestNonzeroFloat64)
	var sum Sum
	for range 1000 {
		sum.Add(great, great, great, great)
		sum.Sub(great, great, great, great)
	}
	if sum.Sign() != 0 {
		t.Fatal("equal terms do not cancel")
	}
	if sum.Sub(least, least, least, least); sum.Sign() != -1 {
		t.Fatal("the least term is lost")
	}
}
