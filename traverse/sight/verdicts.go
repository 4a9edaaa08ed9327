package sight

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A line joins two agents, the lower row first. It is the same whichever of them looks.
type line struct {
	low, high int32
	offset    frame.Vec // from the low one to the image of the other
}

// A verdict is what is known of a line. One that is not negative is the line's number among those being cast.
type verdict int32

const (
	unblocked verdict = -1 - iota
	hidden
	trapped
)

// verdicts keeps each line that a worker has traced until the other agent asks for it. Neighbours are answered
// one after another, so a small table loses few.
type verdicts struct{ slots []verdictSlot }

type verdictSlot struct {
	line    // empty if both rows are zero
	verdict verdict
}

func (v *verdicts) reset(agents int) {
	const perAgent, mostBits = 128, 17
	columns.Resize(&v.slots, 1<<min(bits.Len(uint(agents))+bits.Len(perAgent)-1, mostBits))
	clear(v.slots)
}

// slotFor returns the slot that has a line, or else one to put it in.
func (v *verdicts) slotFor(l *line) *verdictSlot {
	const probes, golden = 4, 0x9e3779b97f4a7c15
	hash := (uint64(l.low)<<32 | uint64(l.high)) ^ math.Float64bits(math.Abs(l.offset.Dot(frame.V(1, math.Phi, math.Pi))))
	first := int(hash * golden >> (64 - bits.Len(uint(len(v.slots)-1))))
	spare := &v.slots[first]
	for i := range probes {
		switch slot := &v.slots[first^i]; {
		case slot.line == *l:
			return slot
		case slot.high == 0:
			spare = slot
		}
	}
	return spare
}
