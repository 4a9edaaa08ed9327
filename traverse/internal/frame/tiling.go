package frame

import "github.com/gazegrid/gazegrid/boundary"

// Tiling says how images of the box fill one axis. It is read from the wall table, so whatever
// unfolds the world agrees with a gaze that crosses the walls one by one.
type Tiling struct {
	Repeats bool // there are images beyond the walls
	Mirrors bool // every other one is mirrored
}

// Tilings returns the tiling of each axis.
func Tilings(table boundary.Table) (tilings [3]Tiling) {
	for a, walls := range table {
		high := walls[boundary.High]
		tilings[a] = Tiling{Repeats: !high.Stop, Mirrors: !high.Stop && high.Sign < 0}
	}
	return tilings
}

// Wraps reports whether the images are plain copies, so that objects wrap around the walls.
func (t Tiling) Wraps() bool { return t.Repeats && !t.Mirrors }

// Sign is -1 if the image so many laps from the box is mirrored, and otherwise 1.
func (t Tiling) Sign(lap int) float64 {
	if t.Mirrors && lap&1 != 0 {
		return -1
	}
	return 1
}
