package kernel

import "math"

// Sweeps add up optical depth as an integer, so the order of the objects does not matter.
const (
	// DepthUnit is an optical depth of 1.
	DepthUnit = 1 << 25

	// Dark is the depth at which no light is left: it would pass 1e-14. Sums stop there.
	Dark = 1 << 30

	// Unsure is the lowest bit. It marks a gaze that passed too near an edge to tell in float32.
	Unsure = 1
)

// DepthOf returns the depth that passes a share of the light.
func DepthOf(share float64) uint32 {
	return 2 * uint32(math.Round(min(-math.Log(share)*DepthUnit, Dark)/2))
}
