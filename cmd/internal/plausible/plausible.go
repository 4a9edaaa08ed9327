// Package plausible looks for inputs that are valid but are likely slips, and would give a wrong number
// in silence. Each warning names its cause and gives advice, with options spelled as flags.
//
// The checks take even samples, so they cost little in a scene of any size, and never change an answer.
package plausible

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// Checks are those of one scene.
type Checks struct {
	Scene *load.Scene
	Grid  *traverse.Grid
	Warn  func(message string)
}

func (c Checks) warnf(format string, args ...any) { c.Warn(fmt.Sprintf(format, args...)) }

// Objects checks what holds for any question.
func (c Checks) Objects() {
	c.precision()
	c.surfaces()
	ground := c.ground()
	c.trees(ground)
	c.voxels(ground)
	c.placings(ground)
}

// sample yields up to about 512 of n rows. The stride is no divisor of n, so it does not keep to one
// column of a raster.
func sample(n int) iter.Seq[int] {
	const most = 512
	stride := n/most + 1
	for stride > 1 && gcd(stride, n) > 1 {
		stride++
	}
	return func(yield func(int) bool) {
		for row := 0; row < n; row += stride {
			if !yield(row) {
				return
			}
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// median sorts its argument. Of no values it is zero.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// faultCount counts cases, and those that are at fault.
type faultCount struct{ faulty, all int }

func (t *faultCount) add(faulty bool) {
	if t.all++; faulty {
		t.faulty++
	}
}

// over reports whether more than a share is at fault.
func (t *faultCount) over(share float64) bool { return float64(t.faulty) > share*float64(t.all) }

func (t *faultCount) percent() string {
	return fmt.Sprintf("%.0f%%", 100*float64(t.faulty)/float64(t.all))
}

func offset(from, by soa.Vec, times float64) soa.Vec {
	return soa.Vec{X: from.X + times*by.X, Y: from.Y + times*by.Y, Z: from.Z + times*by.Z}
}
