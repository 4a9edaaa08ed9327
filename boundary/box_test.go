package boundary_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
)

func TestTheTableSaysWhatEachWallDoes(t *testing.T) {
	box := boundary.Box{X: boundary.Absorptive(0, 1), Y: boundary.Reflective(0, 1), Z: boundary.Periodic(0, 1)}
	const low, high = boundary.Low, boundary.High
	want := boundary.Table{
		{low: {Enter: low, Sign: -1, Stop: true}, high: {Enter: high, Sign: +1, Stop: true}},
		{low: {Enter: low, Sign: +1}, high: {Enter: high, Sign: -1}},
		{low: {Enter: high, Sign: -1}, high: {Enter: low, Sign: +1}},
	}
	if got := box.Table(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAFloorPivotsOnTheLowCorner(t *testing.T) {
	box := boundary.Box{X: boundary.Periodic(10, 20), Y: boundary.Periodic(-4, 4), Z: boundary.Absorptive(3, 9), SlopeX: 0.5, SlopeY: -0.25}
	if corner, far := box.Floor(10, -4), box.Floor(20, 4); corner != 3 || far != 6 {
		t.Errorf("the floor is at %v and %v, want 3 and 6", corner, far)
	}
}

func TestFaultyBoxesAreRefusedWithTheCause(t *testing.T) {
	open, mirror := boundary.Absorptive(0, 1), boundary.Reflective(0, 1)
	for cause, box := range map[string]boundary.Box{
		"x runs from 0 to 0, so the box is empty": {},
		"y runs from 2 to 1":                      {X: open, Y: boundary.Periodic(2, 1), Z: open},
		"z runs from 0 to NaN":                    {X: open, Y: open, Z: boundary.Absorptive(0, math.NaN())},
		"x is 1e+200 long":                        {X: boundary.Absorptive(0, 1e200), Y: open, Z: open},
		"unknown kind":                            {X: boundary.Axis{Kind: 3, Max: 1}, Y: open, Z: open},
		"slope is not finite":                     {X: open, Y: open, Z: open, SlopeY: math.Inf(1)},
		"steeper than the limit":                  {X: open, Y: open, Z: open, SlopeX: -1e307},
		"x walls cannot be mirrors":               {X: mirror, Y: open, Z: open, SlopeX: 0.1},
		"z walls cannot be mirrors":               {X: open, Y: open, Z: mirror, SlopeY: 0.1},
	} {
		if err := box.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want %q", box, err, cause)
		}
	}
	if err := (boundary.Box{X: mirror, Y: open, Z: open, SlopeY: 0.1}).Validate(); err != nil {
		t.Errorf("mirrors along a slope: %v", err)
	}
}
