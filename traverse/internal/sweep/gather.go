package sweep

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// gatherer finds the BVH leaves that the eyes' bounds touch as they slide along a direction, through
// the images of the box. It works one stretch of distance at a time.
type gatherer struct {
	*geom.Geometry
	*Direction
	prior        *Shadow      // what an earlier stage has cast, or nil
	middle, half frame.Triple // the centre and the half sides of the eyes' bounds
	inverse      frame.Triple // 1/Dir, kept finite
	from, until  float64      // the metric distances to cover

	lead    [2]int      // the last image reached on each axis
	reach   [2]float64  // how far from an image's middle its objects and the eyes can touch
	waiting []nodeImage // what lies beyond the last stretch
	later   []nodeImage // the next waiting, while that is being searched
	leaves  []nodeImage // found in the last stretch
	cost    float64     // of finding and casting them
}

// nodeImage is a BVH node in one image of the box.
type nodeImage struct {
	set   *geom.Set
	node  int32
	laps  [2]int32
	enter float64 // the least distance at which an eye can reach it
}

func (s *nodeImage) leaf() bvhLeaf { return bvhLeaf{&s.set.Tree[s.node], s.set} }

func (g *gatherer) begin(d *Direction, prior *Shadow, from float64) {
	g.Direction, g.prior, g.from = d, prior, from
	g.waiting, g.later = g.waiting[:0], g.later[:0]
	top := math.Inf(-1)
	g.reach = [2]float64{g.Half[0], g.Half[1]}
	for _, set := range g.Sets {
		root := &set.Tree[0]
		top = max(top, float64(root.High[2]))
		for a := range g.reach {
			g.reach[a] = max(g.reach[a], -float64(root.Low[a]), float64(root.High[a]))
		}
	}
	g.until = min((top-g.middle[2]+g.half[2])/d.Dir[2], d.Range)
	for a, pace := range d.Dir {
		g.inverse[a] = math.Copysign(min(1/math.Abs(pace), 1e200), pace)
	}
	for a := range g.lead {
		g.reach[a] += g.half[a]
		g.lead[a] = g.firstLap(a, from) - 1
		if !g.Tilings[a].Repeats {
			g.lead[a] = 0
			g.until = min(g.until, g.arrival(a, 0)+float64(2*g.reach[a]*math.Abs(g.inverse[a])))
		}
	}
	if !g.Tilings[0].Repeats && !g.Tilings[1].Repeats {
		g.queueImage(0, 0, 0)
	}
}

// ahead returns the sign of the direction on an axis. The laps of lead, firstLap and arrival are
// multiplied by it, so that they always rise.
func (g *gatherer) ahead(a int) float64 { return math.Copysign(1, g.inverse[a]) }

// firstLap returns the first image that the eyes have not left behind at a distance.
func (g *gatherer) firstLap(a int, distance float64) int {
	if !g.Tilings[a].Repeats {
		return 0
	}
	at := g.ahead(a) * (g.middle[a] + float64(distance*g.Dir[a]))
	return int(math.Ceil((at - g.reach[a]) / (2 * g.Half[a])))
}

// arrival returns the distance at which the eyes reach an image.
func (g *gatherer) arrival(a, lap int) float64 {
	return float64((float64(float64(lap)*2*g.Half[a]) - g.reach[a] - g.ahead(a)*g.middle[a]) * math.Abs(g.inverse[a]))
}

// queueImage queues the BVH roots of an image, given its lap along axis a and along the other.
func (g *gatherer) queueImage(a, lap, otherLap int) {
	var laps [2]int32
	laps[a], laps[1-a] = int32(lap)*int32(g.ahead(a)), int32(otherLap)*int32(g.ahead(1-a))
	for _, set := range g.Sets {
		g.waiting = append(g.waiting, nodeImage{set: set, laps: laps})
	}
	g.cost += nodeCost
}

// gather lists the BVH leaves that the eyes first reach before a distance. It returns false if
// they would cost more than the budget, or the context has ended.
func (g *gatherer) gather(ctx context.Context, distance, budget float64) bool {
	g.leaves, g.cost = g.leaves[:0], 0
	for {
		next := [2]float64{math.Inf(1), math.Inf(1)}
		for a := range next {
			if g.Tilings[a].Repeats {
				next[a] = g.arrival(a, g.lead[a]+1)
			}
		}
		a := 0
		if next[1] < next[0] {
			a = 1
		}
		g.search(distance, budget)
		if g.cost > budget || ctx.Err() != nil {
			return false
		}
		if next[a] > min(distance, g.until) {
			g.waiting, g.later = g.later, g.waiting
			return true
		}
		g.lead[a]++
		for other := g.firstLap(1-a, max(next[a], g.from)); other <= g.lead[1-a]; other++ {
			g.queueImage(a, g.lead[a], other)
		}
	}
}

// search descends from the waiting nodes. BVH leaves within the distance go to leaves, and nodes
// beyond it to later.
func (g *gatherer) search(distance, budget float64) {
	for _, s := range g.waiting {
		if s.enter > distance {
			g.later = append(g.later, s)
			continue
		}
		// Move the eyes' line out of the image and into the box.
		from, inverse := g.middle, g.inverse
		for a, lap := range s.laps {
			sign, shift := imageTransform(g.Frame, a, int(lap))
			from[a], inverse[a] = sign*(from[a]-shift), sign*inverse[a]
		}
		tree := s.set.Tree
		for end := tree[s.node].Skip; s.node < end && g.cost <= budget; {
			n := &tree[s.node]
			g.cost += nodeCost
			enter, passes := g.intersect(n, &from, &inverse)
			s.enter = enter
			switch {
			case !passes || g.prior != nil && g.prior.covers(s.set, n):
			case s.enter > distance:
				g.later = append(g.later, s)
			case !n.Leaf():
				s.node++
				continue
			default:
				g.leaves = append(g.leaves, s)
				g.cost += float64(castCost(s.set) * float64(n.Count))
			}
			s.node = n.Skip
		}
	}
	g.waiting = g.waiting[:0]
}

// intersect is the slab test of a node, grown by the eyes' bounds, against the line of their centre.
func (g *gatherer) intersect(n *geom.Node, from, inverse *frame.Triple) (enter float64, ok bool) {
	first, last := frame.Rank(g.from), frame.Rank(g.until)
	for a := range 3 {
		sides := [2]float64{float64(n.Low[a]) - g.half[a], float64(n.High[a]) + g.half[a]}
		back := math.Float64bits(inverse[a]) >> 63
		first = max(first, frame.Rank((sides[back]-from[a])*inverse[a]))
		last = min(last, frame.Rank((sides[back^1]-from[a])*inverse[a]))
	}
	return first.Distance(), first <= last
}

// next returns the least distance at which there may be more to gather, or +Inf.
func (g *gatherer) next() float64 {
	next := math.Inf(1)
	for a := range g.lead {
		if g.Tilings[a].Repeats {
			next = min(next, g.arrival(a, g.lead[a]+1))
		}
	}
	for i := range g.waiting {
		next = min(next, g.waiting[i].enter)
	}
	if next > g.until {
		return math.Inf(1)
	}
	return next
}
