// Package boundary describes the box that holds a world, and what its walls do to a gaze.
//
// Each axis has one kind of wall, the same at both ends:
//
//	box := boundary.Box{
//		X: boundary.Periodic(0, 100),
//		Y: boundary.Reflective(0, 100),
//		Z: boundary.Absorptive(0, 40),
//	}
//
// By task:
//
//   - A plot in the open? [Absorptive] walls.
//   - A plot that stands for an endless forest, or a world that wraps? [Periodic].
//   - One half of a symmetric scene, or mirrors? [Reflective].
//   - A hillside? [Box.SlopeX] and [Box.SlopeY]; [Box.Floor] is the ground.
//   - What becomes of a gaze at a wall, as data for a walk? [Box.Table].
package boundary

import (
	"errors"
	"fmt"
	"math"
)

// Kind says what a wall does to a gaze that reaches it.
type Kind uint8

// The kinds of wall.
const (
	Absorb  Kind = iota // the gaze ends
	Reflect             // that component of its direction flips
	Wrap                // it comes in again at the opposite wall
)

var kindNames = [...]string{Absorb: "absorptive", Reflect: "reflective", Wrap: "periodic"}

func (k Kind) known() bool { return int(k) < len(kindNames) }

// String returns "absorptive", "reflective" or "periodic".
func (k Kind) String() string {
	if !k.known() {
		return fmt.Sprintf("Kind(%d)", k)
	}
	return kindNames[k]
}

// Axis is the pair of walls across one axis.
type Axis struct {
	Kind     Kind
	Min, Max float64
}

// Absorptive returns walls that end a gaze. Objects are cut off at them.
func Absorptive(low, high float64) Axis { return Axis{Absorb, low, high} }

// Reflective returns walls that are mirrors. Objects are cut off at them.
func Reflective(low, high float64) Axis { return Axis{Reflect, low, high} }

// Periodic returns walls that repeat the world without end. Objects wrap around them.
func Periodic(low, high float64) Axis { return Axis{Wrap, low, high} }

// Length returns the distance between the two walls.
func (a Axis) Length() float64 { return a.Max - a.Min }

// Box is a walled world. X is east, Y north and Z up.
type Box struct {
	X, Y, Z Axis

	// SlopeX and SlopeY are the rise of the floor and the ceiling per unit of x and of y. Z holds
	// their heights at the low corner. Crossing a periodic side shifts the height to match.
	SlopeX, SlopeY float64
}

// Axes returns X, Y and Z in that order.
func (b Box) Axes() [3]Axis { return [3]Axis{b.X, b.Y, b.Z} }

// Floor returns the height of the floor at x, y.
func (b Box) Floor(x, y float64) float64 {
	return b.Z.Min + float64(b.SlopeX*(x-b.X.Min)) + float64(b.SlopeY*(y-b.Y.Min))
}

// Sides and slopes outside these limits would overflow or underflow when multiplied.
const shortestSide, longestSide, steepest = 1e-100, 1e100, 1e100

// Validate reports why the box cannot hold a world, or nil if it can.
func (b Box) Validate() error {
	slopes := [3]float64{b.SlopeX, b.SlopeY, math.Hypot(b.SlopeX, b.SlopeY)}
	if math.IsNaN(slopes[2]) || math.IsInf(slopes[2], 0) {
		return errors.New("box: the slope is not finite")
	}
	if slopes[2] > steepest {
		return fmt.Errorf("box: the slope is %g, steeper than the limit, %g", slopes[2], steepest)
	}
	for i, axis := range b.Axes() {
		name := "xyz"[i]
		switch length := axis.Length(); {
		case !axis.Kind.known():
			return fmt.Errorf("box: %c has an unknown kind of wall, %d", name, axis.Kind)
		case math.IsNaN(length) || math.IsInf(length, 0):
			return fmt.Errorf("box: %c runs from %g to %g, which is not finite", name, axis.Min, axis.Max)
		case length <= 0:
			return fmt.Errorf("box: %c runs from %g to %g, so the box is empty", name, axis.Min, axis.Max)
		case length < shortestSide || length > longestSide:
			return fmt.Errorf("box: %c is %g long, outside %g to %g", name, length, shortestSide, longestSide)
		case axis.Kind == Reflect && slopes[i] != 0:
			return fmt.Errorf("box: the %c walls cannot be mirrors on this slope; make them periodic or absorptive", name)
		}
	}
	return nil
}
