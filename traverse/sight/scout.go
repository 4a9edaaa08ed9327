package sight

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A scout is one worker. It takes neighbouring viewers a party at a time. Where only the rows of
// those seen are wanted, the float32 kernels answer alone, but for the few viewers that have
// somebody on their border. Everything else goes on to the judge.
type scout struct {
	*crowd
	finder *Finder
	look   kernel.Lookout
	region extent // all that the party can reach
	laps   laps   // the copies of the box in the region
	task   int
	sheet  *sheet
	joiner kernel.Joiner
	judge
}

func newScout(f *Finder) *scout { return &scout{crowd: &f.crowd, finder: f} }

// fill writes the rows of some viewers on a task's sheet.
func (s *scout) fill(task int, viewers []int32) error {
	l := &s.look
	l.Detail, l.Viewers, l.Sees, l.All = s.detail, s.viewers, s.sees, s.finder.cells.bodies
	l.Near.ID = l.Near.ID[:0]
	s.task, s.sheet = task, &s.finder.sheets[task]
	s.sheet.resize(0, &s.opts)
	for party := range slices.Chunk(viewers, kernel.Party) {
		if err := s.lead(party); err != nil {
			return err
		}
	}
	return nil
}

// lead answers a party, in halves if its members have too little in common.
func (s *scout) lead(party []int32) error {
	s.muster(party)
	endless := s.repeats && float64(s.look.High.Reach) >= s.horizon
	switch {
	case len(party) > 1 && (endless || s.scattered()):
		if err := s.lead(party[:len(party)/2]); err != nil {
			return err
		}
		return s.lead(party[len(party)/2:])
	case endless:
		return s.widen()
	case s.widest > 0 || s.opts.Obstacles != nil || s.laps.images() > 1 && (s.measured() || s.seesDouble()):
		return s.hear()
	}
	return s.glance()
}

func (s *scout) muster(party []int32) {
	s.look.Members = party
	s.look.Muster()
	s.survey()
}

// survey sets the margin, the region and the laps from the party's bounds.
func (s *scout) survey() {
	// Rounding moves a score by under 11 half-ulps of the coordinates, and 22 of the distance.
	const share, floor = 1.0 / (1 << 20), 1.0 / (1 << 50)
	l := &s.look
	reach, remote := float64(l.High.Reach)+s.widest, float32(0)
	for a := range l.Low.At {
		remote = max(remote, -l.Low.At[a], l.High.At[a])
	}
	margin := float64(share*(float64(remote)+reach+reach)) + floor
	s.enclose(reach + margin)
	if s.laps.images() > 1 {
		// An image is rounded where it is in the box, and its shift is rounded too.
		margin += float64(share * (float64(remote) + reach + s.horizon + s.horizon))
		s.enclose(reach + margin)
	}
	l.Margin = float32(margin)
}

func (s *scout) enclose(reach float64) {
	for a := range s.region.low {
		s.region.low[a], s.region.high[a] = float64(s.look.Low.At[a])-reach, float64(s.look.High.At[a])+reach
	}
	s.laps = s.lapsOver(&s.region)
}

// scattered reports whether the party's members are far apart, or unlike in reach.
func (s *scout) scattered() bool {
	low, high, side := &s.look.Low, &s.look.High, float32(s.finder.cells.side)
	span := max(side, low.Reach)
	return high.Reach > 3*span || high.At[0]-low.At[0] > 16*span || max(high.At[1]-low.At[1], high.At[2]-low.At[2]) > 2*span
}

// seesDouble reports whether a member might see two images of one agent.
func (s *scout) seesDouble() bool {
	for a := range s.axes {
		axis, reach := &s.axes[a], float64(s.look.High.Reach+s.look.Margin)
		if s.laps.count[a] > 1 && (axis.Kind == boundary.Reflect || 2*reach >= axis.Length()*s.scale) {
			return true
		}
	}
	return false
}

// draw adds to the short list from one image of the box.
func (s *scout) draw(m *image) {
	l, source := &s.look, s.region
	for a, mirrored := range m.mirrored {
		shift := float64(m.shift[a] * s.scale)
		l.Sign[a], source.low[a], source.high[a] = 1, s.region.low[a]-shift, s.region.high[a]-shift
		if mirrored {
			shift += float64(2 * s.local(a, s.axes[a].Min))
			l.Sign[a], source.low[a], source.high[a] = -1, shift-s.region.high[a], shift-s.region.low[a]
		}
		l.Shift[a] = float32(shift)
	}
	var bodies int
	l.Runs, bodies = s.finder.cells.runsOver(&source, l.Runs[:0])
	if room := l.Count + bodies + kernel.Width; room > len(l.Near.ID) {
		resizeBodies(&l.Near, max(2*room, 1024), s.detail)
	}
	l.Draw()
}

// mostTests bounds the pairs in one call of a kernel, and so its time and the room for its output.
const mostTests = 1 << 18

// batch returns how many members one call may take.
func (s *scout) batch() int {
	if s.look.Count <= mostTests/kernel.Party {
		return kernel.Party
	}
	return max(mostTests/s.look.Count, 1)
}

// spot appends to a list what some members may see, and returns where that starts.
func (s *scout) spot(members []int32, list *[]int32) (first int) {
	l, first := &s.look, len(*list)
	resize(list, first+len(members)*l.Count+kernel.Width)
	l.Members, l.Seen = members, (*list)[first:]
	l.Spot()
	*list = (*list)[:first+int(l.Ends[len(members)-1])]
	return first
}

// glance answers the party by the kernels, and hands its doubtful members to the judge.
func (s *scout) glance() error {
	l, party := &s.look, s.look.Members
	if s.laps.images() > mostImages {
		return s.tooFar()
	}
	l.Count = 0
	for number := range int(s.laps.images()) {
		m := s.image(&s.laps, number)
		s.draw(&m)
	}
	var doubtful uint32
	for done := 0; done < len(party); done += len(l.Members) {
		first, start := s.spot(party[done:min(done+s.batch(), len(party))], &s.sheet.Seen), int32(0)
		for i, id := range l.Members {
			s.finder.rows[id] = kernel.Stretch{List: int32(s.task), Length: l.Ends[i] - start, First: int64(first) + int64(start)}
			start = l.Ends[i]
		}
		if doubtful |= l.Doubtful << done; s.measured() {
			s.measureRows(first)
		}
	}
	for ; doubtful != 0; doubtful &= doubtful - 1 {
		s.muster(party[bits.TrailingZeros32(doubtful):][:1])
		if err := s.hear(); err != nil {
			return err
		}
	}
	return s.finder.ctx.Err()
}

func (s *scout) measured() bool { return s.opts.Offsets || s.opts.Distances }

// measureRows fills in the offsets and distances of those just listed, who are all in the true box.
func (s *scout) measureRows(first int) {
	sheet, at, entry := &s.sheet.Views, s.agents.At, first
	sheet.resize(len(sheet.Seen), &s.opts)
	for i, id := range s.look.Members {
		for eye, end := vectorAt(&at, int(id)), first+int(s.look.Ends[i]); entry < end; entry++ {
			other := vectorAt(&at, int(sheet.Seen[entry]))
			sheet.setMeasures(entry, vector{other.x - eye.x, other.y - eye.y, other.z - eye.z})
		}
	}
}

// widen answers one viewer whose range laps the box. It looks ever further, until it has seen
// everyone or its range ends.
func (s *scout) widen() error {
	id := s.look.Members[0]
	eye, limit := &s.viewers[id], float32(s.reach(int(id))*s.scale)
	others, sees := 0, valueOr(s.agents.Sees, int(id), math.MaxUint32)
	for row := range s.viewers {
		if row != int(id) && sees&valueOr(s.agents.Layers, row, math.MaxUint32) != 0 {
			others++
		}
	}
	for {
		if err := s.weigh(); err != nil {
			return err
		}
		beyond := func(found sighting) bool { return found.distance*s.scale > float64(eye.Reach) }
		if found := s.found[0]; eye.Reach >= limit || len(found) == others && !slices.ContainsFunc(found, beyond) {
			s.record()
			return nil
		}
		eye.Reach = min(1.5*eye.Reach, limit)
		s.muster(s.look.Members)
	}
}

func (s *scout) tooFar() error {
	id := int(s.look.Members[0])
	return rowError(id, "a range of %g looks through more than %d copies of the box", s.reach(id), mostImages)
}
