package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Skylight returns the share of the light from one direction that comes down to a point, and the
// end of that gaze. Of the watch it reads the reach and the layers.
func (w *World) Skylight(at, dir soa.Vec, watch traverse.Watch) (float64, traverse.End) {
	gaze := traverse.Gaze{From: at, Dir: dir, Layers: watch.Layers}
	if watch.Reach > 0 {
		gaze.Range = watch.Reach * vec.V(dir).Length() / math.Hypot(dir.X, dir.Y)
	}
	end := w.First(gaze)
	leftRising := (end.Reason == traverse.Side || end.Reason == traverse.Range) && end.Dir.Z > 0
	if end.Reason == traverse.Top || leftRising {
		return end.Transmittance, end
	}
	return 0, end
}

// SkyWatch reads the sky at each eye.
func (w *World) SkyWatch(eyes *traverse.Eyes, s *sky.Sky, watch traverse.Watch) *traverse.Light {
	light := &traverse.Light{Readings: make([][]float64, len(s.Weightings))}
	shares := make([]float64, s.Dirs.Len())
	for eye := range eyes.At.Len() {
		at, normal := eyes.At.At(eye), vec.New(0, 0, 1)
		if eyes.Normal.Len() > 0 {
			normal = vec.V(eyes.Normal.At(eye)).Unit()
		}
		inside := w.room.holds(vec.V(at).Minus(w.room.origin), w.Tolerance)
		if !inside {
			light.Outside++
		}
		for dir := range shares {
			shares[dir] = math.NaN()
			if inside {
				var end traverse.End
				if shares[dir], end = w.Skylight(at, s.Dirs.At(dir), watch); end.Reason == traverse.Trapped {
					light.Trapped++
				}
			}
		}
		for i, weighting := range s.Weightings {
			light.Readings[i] = append(light.Readings[i], weigh(shares, &s.Dirs, weighting, normal))
		}
	}
	return light
}

func weigh(shares []float64, dirs *soa.Vecs, weighting sky.Weighting, normal vec.V) float64 {
	var caught, open float64
	for i, weight := range weighting.Weights {
		dir := vec.V(dirs.At(i)).Unit()
		onEye, onGround := max(0, dir.Dot(normal)), dir.Z
		if weighting.Plain {
			onEye, onGround = 1, 1
		}
		caught += weight * onEye * shares[i]
		open += weight * onGround
	}
	if weighting.Absolute {
		return caught
	}
	return caught / open
}
