package kernel

import "math"

// BatchSize is the most viewers that look together.
const BatchSize = 16

// Viewer is an agent's eye. It fills one vector.
type Viewer struct {
	At     [3]float32
	Facing [3]float32 // of length 1, or zero for one that looks all round
	Reach  float32
	Cos    float32 // of half the opening
}

// Detail says which columns of [Bodies] are in use.
type Detail int

// Each detail adds to the one before.
const (
	Flat  Detail = iota // ID, x and y
	Solid               // z
	Full                // Radius and Layers
)

// Axes returns the number of coordinates in use.
func (d Detail) Axes() int { return min(int(d)+2, 3) }

// Bodies are agents as others see them.
type Bodies struct {
	ID     []int32
	At     [3][]float32
	Radius []float32
	Layers []uint32
}

// Neighbourhood finds what a batch of neighbouring viewers may see: it gathers the bodies near them into a
// short list, and then runs each viewer down that list.
type Neighbourhood struct {
	Detail  Detail
	Viewers []Viewer  // by ID
	Sees    []uint32  // by ID, at Full detail
	Rows    []Stretch // by ID; only prefetched, for the caller to write
	All     Bodies

	// Members are the IDs of the batch. The BatchSize IDs after them in memory are prefetched.
	Members   []int32
	Low, High Viewer // the least and the most of At and Reach among them

	Runs        [][2]int32 // stretches of All, each with its first and its end
	Sign, Shift [3]float32 // move those to one image of the box
	Margin      float32    // bounds the rounding error of a length
	Near        Bodies     // with two of the widest vectors to spare
	Count       int        // of Near

	Seen     []int32          // receives IDs, member by member
	Ends     [BatchSize]int32 // of each member's part of Seen
	Doubtful uint32           // a bit for each member that lists a body within the margin of its border
}

// Bound sets Low and High.
func (l *Neighbourhood) Bound() { run(l, boundBatchVector, boundBatchPortable) }

// Gather adds to Near those bodies of the runs that are within reach of the batch's box.
func (l *Neighbourhood) Gather() {
	run(l, [...]func(*Neighbourhood){gatherFlatVector, gatherSolidVector, gatherFullVector}[l.Detail], gatherPortable)
}

// List lists in Seen all of Near that each member may see, itself excepted. Bodies without a radius
// are surely seen, unless the member is marked as doubtful.
func (l *Neighbourhood) List() {
	run(l, [...]func(*Neighbourhood){widest(listFlatWide, listFlatVector), listSolidVector, listFullVector}[l.Detail], listPortable)
}

// Nowhere is a coordinate beyond any reach, whose square is still finite.
const Nowhere = 1 << 62

func boundBatchPortable(l *Neighbourhood) {
	low, high := &l.Low, &l.High
	*low, *high = l.Viewers[l.Members[0]], l.Viewers[l.Members[0]]
	for _, id := range l.Members {
		v := &l.Viewers[id]
		for a, at := range v.At {
			low.At[a], high.At[a] = min(low.At[a], at), max(high.At[a], at)
		}
		low.Reach, high.Reach = min(low.Reach, v.Reach), max(high.Reach, v.Reach)
	}
}

func gatherPortable(l *Neighbourhood) {
	all, near, axes := &l.All, &l.Near, l.Detail.Axes()
	for _, run := range l.Runs {
		for i := run[0]; i < run[1]; i++ {
			var square float32
			for a := range axes {
				at := float32(all.At[a][i]*l.Sign[a]) + l.Shift[a]
				gap := at - min(max(at, l.Low.At[a]), l.High.At[a])
				near.At[a][l.Count], square = at, square+float32(gap*gap)
			}
			reach := l.High.Reach + l.Margin
			if l.Detail == Full {
				reach += all.Radius[i]
				near.Radius[l.Count], near.Layers[l.Count] = all.Radius[i], all.Layers[i]
			}
			near.ID[l.Count] = all.ID[i]
			if square <= reach*reach {
				l.Count++
			}
		}
	}
}

func listPortable(l *Neighbourhood) {
	near, filled := &l.Near, 0
	l.Doubtful = 0
	for member, id := range l.Members {
		v, least := &l.Viewers[id], uint32(math.MaxUint32)
		for _, i := range l.inReach(v, l.Seen[filled:]) {
			x, y := near.At[0][i]-v.At[0], near.At[1][i]-v.At[1]
			square, ahead := float32(x*x)+float32(y*y), float32(x*v.Facing[0])+float32(y*v.Facing[1])
			if l.Detail >= Solid {
				z := near.At[2][i] - v.At[2]
				square, ahead = square+float32(z*z), ahead+float32(z*v.Facing[2])
			}
			distance := sqrt(square)
			inRange, inCone := v.Reach-distance, ahead-float32(distance*v.Cos)
			if l.Detail == Full {
				if near.Layers[i]&l.Sees[id] == 0 {
					continue
				}
				// A step moves the cone's score by at most twice its length.
				inRange, inCone = inRange+near.Radius[i], inCone+near.Radius[i]+near.Radius[i]
			}
			if other := near.ID[i]; other != id {
				score := math.Float32bits(min(inCone, inRange) + l.Margin)
				l.Seen[filled] = other
				filled, least = filled+int(^score>>31), min(least, score)
			}
		}
		l.Ends[member] = int32(filled)
		if least <= math.Float32bits(l.Margin+l.Margin) {
			l.Doubtful |= 1 << member
		}
	}
}

// inReach returns the places in Near of all but those that a cheap test shows to be far out of
// range. It changes no result, and the twins have no use for it.
func (l *Neighbourhood) inReach(v *Viewer, places []int32) []int32 {
	xs, ys, x, y, n := l.Near.At[0][:l.Count], l.Near.At[1][:l.Count], v.At[0], v.At[1], uint32(0)
	bound := 1.01 * (v.Reach + l.Margin)
	if l.Detail == Full {
		bound = 2 * Nowhere
	}
	for i := range xs {
		dx, dy := xs[i]-x, ys[i]-y
		places[n] = int32(i)
		n += math.Float32bits(float32(dx*dx)+float32(dy*dy)-float32(bound*bound)) >> 31
	}
	return places[:n]
}
