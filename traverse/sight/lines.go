package sight

import (
	"math"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// resizeGazes gives the worker n gazes that are still to be aimed.
func (k *worker) resizeGazes(n int) {
	g := &k.gazes
	for _, column := range [...]*[]float64{&g.From.X, &g.From.Y, &g.From.Z, &g.Dir.X, &g.Dir.Y, &g.Dir.Z, &g.Range} {
		columns.Resize(column, n)
	}
	columns.Resize(&g.Layers, n)
}

func (k *worker) aimGaze(i int, from, dir frame.Vec, length float64) {
	k.gazes.From.Set(i, soa.Vec(from))
	k.gazes.Dir.Set(i, soa.Vec(dir))
	k.gazes.Range[i], k.gazes.Layers[i] = length, k.opts.ObstacleLayers
}

func (k *worker) castGazes() error {
	return k.opts.Obstacles.CastAny(k.finder.ctx, &k.gazes, &k.ends, traverse.Job{Workers: 1})
}

// castLines keeps the fresh sightings, in one image, that no obstacle hides. A gaze runs from each end to
// just past the middle. So a line is the same both ways, and either end may lie on a surface.
func (k *worker) castLines(first int, m *image) error {
	tolerance := k.opts.Obstacles.Tolerance()
	k.resizeGazes(2 * len(k.fresh))
	for i, line := range k.fresh {
		back := line.offset.Triple()
		for a, mirrored := range m.mirrored {
			if !mirrored {
				back[a] = 0 - back[a]
			}
		}
		half := line.distance/2 + min(tolerance, line.distance/4)
		k.aimGaze(2*i, k.cones[line.member].apex, line.offset, half)
		k.aimGaze(2*i+1, vectorAt(&k.agents.At, int(line.seen)), back.Vec(), half)
	}
	if err := k.castGazes(); err != nil {
		return err
	}
	for i, line := range k.fresh {
		switch there, back := k.ends.Reason[2*i], k.ends.Reason[2*i+1]; {
		case (there == traverse.Blocked || back == traverse.Blocked) && line.distance > tolerance:
		case there == traverse.Trapped || back == traverse.Trapped:
			return rowError(int(k.nearby.Members[int(line.member)-first]), "its line to row %d uses up the wall budget of Obstacles", line.seen)
		default:
			k.found[line.member] = append(k.found[line.member], line)
		}
	}
	return nil
}

// What is known of whether an agent is enclosed.
const (
	untested int32 = iota
	inTheOpen
	enclosed
)

// enclosure returns the distance beyond which an enclosed agent neither sees nor is seen.
func (k *worker) enclosure() float64 {
	return 2 * frame.V(k.axes[0].Length(), k.axes[1].Length(), k.axes[2].Length()).Len()
}

// isEnclosed reports whether none of many gazes from an agent towards distant copies of the box gets as
// far as the enclosure. Without this, the search for an agent inside an obstacle would have no end.
func (k *worker) isEnclosed(row int) (bool, error) {
	known := &k.finder.enclosed[row]
	if state := atomic.LoadInt32(known); state != untested {
		return state == enclosed, nil
	}
	const gazes, plastic = 1024, 1.2207440846057596 // the latter spreads points evenly in a cube
	from, far := vectorAt(&k.agents.At, row), k.enclosure()
	k.resizeGazes(gazes)
	for i := range gazes {
		var dir frame.Triple
		share, floor := float64(i), 0.0
		for a, axis := range k.axes[:k.axesInUse()] {
			share /= plastic
			_, fraction := math.Modf(share)
			if dir[a] = axis.Min + float64(fraction*axis.Length()) - from.Triple()[a]; k.tilings[a].Repeats {
				dir[a] = float64((fraction - 0.5) * 16 * far)
			} else if a == 2 {
				dir[a] += floor
			}
			floor += float64(k.slope[a] * (from.Triple()[a] + dir[a] - axis.Min))
		}
		k.aimGaze(i, from, dir.Vec(), far)
	}
	if err := k.castGazes(); err != nil {
		return false, err
	}
	state := enclosed
	for _, reason := range k.ends.Reason {
		if reason == traverse.Range || reason == traverse.Outside {
			state = inTheOpen
		}
	}
	atomic.StoreInt32(known, state)
	return state == enclosed, nil
}

func (c *crowd) axesInUse() int { return 2 + min(len(c.agents.At.Z), 1) }
