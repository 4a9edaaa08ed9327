// Package option holds what users can set, with its checks. The command fills it from flags, by the
// tags, and the C library from its structs. Errors name an option as its flag.
package option

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

func isPositive(value float64) bool { return value > 0 && value <= math.MaxFloat64 }

// Numbers is a list of finite numbers between commas.
type Numbers []float64

// UnmarshalText reads a list such as 1,-2.5.
func (n *Numbers) UnmarshalText(list []byte) error {
	*n = nil
	for word := range strings.SplitSeq(string(list), ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%q is not a finite number", word)
		}
		*n = append(*n, value)
	}
	return nil
}

// Vec returns the first three.
func (n Numbers) Vec() soa.Vec { return soa.Vec{X: n[0], Y: n[1], Z: n[2]} }

// ascends reports whether the list is a low corner and then a higher one.
func (n Numbers) ascends() bool {
	low, high := n[:len(n)/2], n[len(n)/2:]
	return slices.EqualFunc(low, high, func(a, b float64) bool { return isPositive(b - a) })
}

// Walls is the kinds of wall for x, y and perhaps z.
type Walls []boundary.Kind

// UnmarshalText reads a list such as p,reflective.
func (w *Walls) UnmarshalText(list []byte) error {
	*w = nil
	kinds := []boundary.Kind{boundary.Absorb, boundary.Reflect, boundary.Wrap}
	for word := range strings.SplitSeq(strings.ToLower(string(list)), ",") {
		word = strings.TrimSpace(word)
		i := slices.IndexFunc(kinds, func(k boundary.Kind) bool { return word == k.String() || word == k.String()[:1] })
		if i < 0 {
			return fmt.Errorf("%q is not absorptive, reflective or periodic, nor a, r or p", word)
		}
		*w = append(*w, kinds[i])
	}
	if len(*w) != 2 && len(*w) != 3 {
		return errors.New("give a kind for x, for y and perhaps for z, as in p,p,a")
	}
	return nil
}

// LengthUnit is a unit of length in metres, or zero for none.
type LengthUnit float64

// UnmarshalText reads a name or a number.
func (u *LengthUnit) UnmarshalText(text []byte) error {
	metres, known := map[string]float64{"m": 1, "ft": 0.3048, "us-ft": 1200.0 / 3937}[strings.ToLower(string(text))]
	if !known {
		metres, _ = strconv.ParseFloat(string(text), 64)
	}
	if !isPositive(metres) {
		return fmt.Errorf("%q is not m, ft, us-ft or a length in metres", text)
	}
	*u = LengthUnit(metres)
	return nil
}

// LeafAngles is a distribution by its name, or none.
type LeafAngles struct{ chosen *soa.LeafAngles }

var leafAngles = []soa.LeafAngles{
	soa.Spherical, soa.Horizontal, soa.Vertical, soa.Uniform, soa.Planophile, soa.Erectophile, soa.Plagiophile, soa.Extremophile,
}

// UnmarshalText reads a name in any letter case.
func (l *LeafAngles) UnmarshalText(name []byte) error {
	var known []string
	for _, angles := range leafAngles {
		if strings.EqualFold(string(name), angles.String()) {
			l.chosen = &angles
			return nil
		}
		known = append(known, angles.String())
	}
	return fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
}

// Instant is a time that was given with its offset.
type Instant struct {
	time.Time
	Given bool
}

// UnmarshalText reads ISO 8601, to the minute or finer.
func (t *Instant) UnmarshalText(text []byte) error {
	parsed, err := load.ParseTime(string(text))
	*t = Instant{parsed, err == nil}
	return err
}
