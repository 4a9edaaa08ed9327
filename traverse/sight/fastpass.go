package sight

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// gather adds to the short list from one image of the box.
func (k *worker) gather(m *image) {
	l, source := &k.nearby, k.region
	for a, mirrored := range m.mirrored {
		shift := float64(m.shift[a] * k.compacted.shrink[a] * k.scale)
		l.Sign[a], source.low[a], source.high[a] = 1, k.region.low[a]-shift, k.region.high[a]-shift
		if mirrored {
			shift += float64(2 * k.local(a, k.compacted.axes[a].Min))
			l.Sign[a], source.low[a], source.high[a] = -1, shift-k.region.high[a], shift-k.region.low[a]
		}
		l.Shift[a] = float32(shift)
	}
	var bodies int
	l.Runs, bodies = k.finder.cells.runsOver(&source, l.Runs[:0])
	if room := l.Count + bodies + 2*kernel.MostWidth; room > len(l.Near.ID) {
		resizeBodies(&l.Near, max(2*room, 1024), k.detail)
	}
	l.Gather()
}

// mostTests bounds the pairs in one call of a kernel, and so its time and the room for its output.
const mostTests = 1 << 18

// membersPerCall returns how many members one call may take.
func (k *worker) membersPerCall() int {
	if k.nearby.Count <= mostTests/kernel.BatchSize {
		return kernel.BatchSize
	}
	return max(mostTests/k.nearby.Count, 1)
}

// listSeen appends to a list what some members may see, and returns where that starts.
func (k *worker) listSeen(members []int32, list *[]int32) (first int) {
	l, first := &k.nearby, len(*list)
	columns.Resize(list, first+len(members)*l.Count+kernel.MostWidth)
	l.Members, l.Seen = members, (*list)[first:]
	l.List()
	*list = (*list)[:first+int(l.Ends[len(members)-1])]
	return first
}

// fastPass answers the batch by the kernels, and hands its doubtful members to the exact pass.
func (k *worker) fastPass() error {
	l, batch := &k.nearby, k.nearby.Members
	if k.laps.images() > mostImages {
		return k.tooFar()
	}
	l.Count = 0
	for number := range int(k.laps.images()) {
		m := k.image(&k.laps, number)
		k.gather(&m)
	}
	var doubtful uint32
	for done := 0; done < len(batch); done += len(l.Members) {
		first, start := k.listSeen(batch[done:min(done+k.membersPerCall(), len(batch))], &k.output.Seen), int32(0)
		for i, id := range l.Members {
			k.finder.rows[id] = kernel.Stretch{List: int32(k.task), Length: l.Ends[i] - start, First: int64(first) + int64(start)}
			start = l.Ends[i]
		}
		if doubtful |= l.Doubtful << done; k.measured() {
			k.measureRows(first)
		}
	}
	for ; doubtful != 0; doubtful &= doubtful - 1 {
		k.boundBatch(batch[bits.TrailingZeros32(doubtful):][:1])
		if err := k.resolve(); err != nil {
			return err
		}
	}
	return k.finder.ctx.Err()
}

func (k *worker) measured() bool { return k.opts.Offsets || k.opts.Distances }

// measureRows fills in the offsets and distances of those just listed. Each has only its nearest image in
// reach, and no wall mirrors or slopes.
func (k *worker) measureRows(first int) {
	output, at := &k.output.Views, k.agents.At
	output.resize(len(output.Seen), &k.opts)
	plain := len(at.Z) == 0 && !k.opts.Offsets && k.laps.images() == 1
	for i, entry := 0, first; i < len(k.nearby.Members); i++ {
		eye, end := vectorAt(&at, int(k.nearby.Members[i])), first+int(k.nearby.Ends[i])
		if plain {
			levelDistances(output.Distance[entry:end], output.Seen[entry:end], at.X, at.Y, eye)
			entry = end
		}
		for ; entry < end; entry++ {
			other := vectorAt(&at, int(output.Seen[entry]))
			output.setMeasures(entry, frame.V(k.nearestImage(0, other.X-eye.X), k.nearestImage(1, other.Y-eye.Y), k.nearestImage(2, other.Z-eye.Z)))
		}
	}
}

func levelDistances(into []float64, seen []int32, x, y []float64, eye frame.Vec) {
	into, y = into[:len(seen)], y[:len(x)]
	for i, row := range seen {
		east, north := x[row]-eye.X, y[row]-eye.Y
		into[i] = math.Sqrt(float64(east*east) + float64(north*north))
	}
}
