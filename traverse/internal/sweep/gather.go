package sweep

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// A gatherer finds the bricks that a box of eyes passes as it slides along a direction, stretch by
// stretch, through the images of the world.
type gatherer struct {
	*geom.Geometry
	*Direction
	painted      *Shadow
	middle, half frame.Triple // of the eyes
	inverse      frame.Triple
	from, until  float64 // the whole slide

	lead    [2]int     // the last image reached on each axis
	reach   [2]float64 // how far from an image's middle its objects and the eyes can touch
	waiting []sighting // what lies beyond the last stretch
	later   []sighting
	bricks  []sighting // of the last stretch
	cost    float64    // of finding and casting them
}

// A sighting is a node in one image of the world.
type sighting struct {
	set   *geom.Set
	node  int32
	laps  [2]int32
	enter float64 // when the first eye can reach it
}

func (s *sighting) brick() brick { return brick{&s.set.Tree[s.node], s.set} }

func (g *gatherer) begin(d *Direction, painted *Shadow, from float64) {
	g.Direction, g.painted, g.from = d, painted, from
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
	g.until = min((top-g.middle[2]+g.half[2])/d.Dir[2], d.Farther)
	for a, pace := range d.Dir {
		g.inverse[a] = math.Copysign(min(1/math.Abs(pace), 1e200), pace)
	}
	for a := range g.lead {
		g.reach[a] += g.half[a]
		if g.lead[a] = g.trail(a, from) - 1; !repeats(g.Frame, a) {
			g.lead[a] = 0
			g.until = min(g.until, g.arrival(a, 0)+2*g.reach[a]*math.Abs(g.inverse[a]))
		}
	}
	if !repeats(g.Frame, 0) && !repeats(g.Frame, 1) {
		g.sight(0, 0, 0)
	}
}

// Images are counted along the direction here, so that they always rise.

func (g *gatherer) ahead(a int) float64 { return math.Copysign(1, g.inverse[a]) }

// trail returns the first image that the eyes have not left behind at a distance.
func (g *gatherer) trail(a int, distance float64) int {
	if !repeats(g.Frame, a) {
		return 0
	}
	at := g.ahead(a) * (g.middle[a] + float64(distance*g.Dir[a]))
	return int(math.Ceil((at - g.reach[a]) / (2 * g.Half[a])))
}

// arrival returns the distance at which the eyes reach an image.
func (g *gatherer) arrival(a, lap int) float64 {
	return (float64(lap)*2*g.Half[a] - g.reach[a] - g.ahead(a)*g.middle[a]) * math.Abs(g.inverse[a])
}

// sight queues the roots of an image, given its lap along one axis and along the other.
func (g *gatherer) sight(a, lap, otherLap int) {
	var laps [2]int32
	laps[a], laps[1-a] = int32(lap)*int32(g.ahead(a)), int32(otherLap)*int32(g.ahead(1-a))
	for _, set := range g.Sets {
		g.waiting = append(g.waiting, sighting{set: set, laps: laps})
	}
	g.cost += nodeCost
}

// gather lists the bricks that the eyes first reach before a distance. It gives up when they would
// cost more than the budget.
func (g *gatherer) gather(ctx context.Context, distance, budget float64) bool {
	g.bricks, g.cost = g.bricks[:0], 0
	for {
		next := [2]float64{math.Inf(1), math.Inf(1)}
		for a := range next {
			if repeats(g.Frame, a) {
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
		for other := g.trail(1-a, max(next[a], g.from)); other <= g.lead[1-a]; other++ {
			g.sight(a, g.lead[a], other)
		}
	}
}

// search empties waiting into bricks and later.
func (g *gatherer) search(distance, budget float64) {
	for _, s := range g.waiting {
		if s.enter > distance {
			g.later = append(g.later, s)
			continue
		}
		// The eyes slide through the box itself along this line.
		from, inverse := g.middle, g.inverse
		for a, lap := range s.laps {
			sign, shift := image(g.Frame, a, int(lap))
			from[a], inverse[a] = sign*(from[a]-shift), sign*inverse[a]
		}
		tree := s.set.Tree
		for end := tree[s.node].Skip; s.node < end && g.cost <= budget; {
			n := &tree[s.node]
			g.cost += nodeCost
			var passes bool
			switch s.enter, passes = g.passes(n, &from, &inverse); {
			case !passes || g.painted != nil && g.painted.settles(s.set, n):
			case s.enter > distance:
				g.later = append(g.later, s)
			case !n.Leaf():
				s.node++
				continue
			default:
				g.bricks, g.cost = append(g.bricks, s), g.cost+shadeCost*float64(n.Count)
			}
			s.node = n.Skip
		}
	}
	g.waiting = g.waiting[:0]
}

func (g *gatherer) passes(n *geom.Node, from, inverse *frame.Triple) (enter float64, ok bool) {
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
		if repeats(g.Frame, a) {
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
