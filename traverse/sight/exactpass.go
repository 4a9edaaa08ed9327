package sight

import (
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A sighting is one image of an agent in the view of a batch's member.
type sighting struct {
	member, seen int32
	offset       frame.Vec
	distance     float64
}

type ball struct {
	centre frame.Vec
	radius float64
}

// exactPass is the part of a worker that decides in float64 on what the kernels let through.
type exactPass struct {
	cones  [kernel.BatchSize]cone
	found  [kernel.BatchSize][]sighting
	listed []int32    // by the kernels
	balls  []ball     // their bodies
	fresh  []sighting // in view, but perhaps hidden
	places []int32    // by agent: where in a list it was last kept

	verdicts verdicts
	asked    []verdict     // for each of the fresh ones
	lines    []verdictSlot // that are being cast
	traced   int           // lines in this search
	gazes    traverse.Gazes
	ends     traverse.Ends
}

// resolve answers the batch by the exact pass.
func (k *worker) resolve() error {
	err := k.findExactly()
	if err == nil {
		k.writeRows()
	}
	return err
}

// findExactly fills in what each member finds, image by image.
func (k *worker) findExactly() error {
	l, batch := &k.nearby, k.nearby.Members
	if k.laps.images() > mostImages {
		return k.tooFar()
	}
	for i, id := range batch {
		k.aim(&k.cones[i], int(id))
		k.found[i] = k.found[i][:0]
	}
	images := int(k.laps.images())
	for number := range images {
		m := k.image(&k.laps, number)
		l.Count = 0
		k.gather(&m)
		for done := 0; done < len(batch) && l.Count > 0; done += len(l.Members) {
			k.listed = k.listed[:0]
			k.listSeen(batch[done:min(done+k.membersPerCall(), len(batch))], &k.listed)
			if err := k.admit(done, &m); err != nil {
				return err
			}
		}
		for i := range batch {
			if images > 1 && (number == images-1 || len(k.found[i]) > 2*len(k.viewers)) {
				k.found[i] = k.nearest(k.found[i])
			}
		}
		if err := k.finder.ctx.Err(); err != nil {
			return err
		}
	}
	l.Members = batch
	return nil
}

// admit keeps those just listed that are truly seen. The first of the members has a number.
func (k *worker) admit(first int, m *image) error {
	start := int32(0)
	k.fresh = k.fresh[:0]
	k.fetch()
	for i, end := range k.nearby.Ends[:len(k.nearby.Members)] {
		view, list := &k.cones[first+i], &k.found[first+i]
		if k.opts.Obstacles != nil {
			list = &k.fresh
		}
		for j := start; j < end; j++ {
			offset := k.offset(view.apex, k.balls[j].centre, m)
			if distance := offset.Len(); view.touches(offset, distance, k.balls[j].radius) {
				*list = append(*list, sighting{})
				last := &(*list)[len(*list)-1] // filled in place, which spares a stalled copy
				last.member, last.seen, last.offset, last.distance = int32(first+i), k.listed[j], offset, distance
			}
		}
		start = end
	}
	if len(k.fresh) == 0 {
		return nil
	}
	return k.castLines(first, m)
}

// fetch reads the bodies of those listed. With no verdict between them, the cache misses overlap.
func (k *worker) fetch() {
	columns.Resize(&k.balls, len(k.listed))
	for i, seen := range k.listed {
		b := &k.balls[i]
		b.centre, b.radius = vectorAt(&k.agents.At, int(seen)), columns.At(k.agents.Radius, int(seen))
	}
}

// nearest keeps one image of each agent.
func (k *worker) nearest(found []sighting) []sighting {
	columns.Resize(&k.places, len(k.viewers))
	kept := found[:0]
	for _, next := range found {
		// A place left by an earlier list is harmless: it does not lead to the same agent.
		if place := int(k.places[next.seen]); place >= len(kept) || kept[place].seen != next.seen {
			k.places[next.seen], kept = int32(len(kept)), append(kept, next)
		} else if next.distance < kept[place].distance {
			kept[place] = next
		}
	}
	return kept
}

// writeRows writes what the members found to the output.
func (k *worker) writeRows() {
	output := k.output
	for i, id := range k.nearby.Members {
		first, found := len(output.Seen), k.found[i]
		k.finder.rows[id] = kernel.Stretch{List: int32(k.task), Length: int32(len(found)), First: int64(first)}
		output.resize(first+len(found), &k.opts)
		for j := range found {
			output.Seen[first+j] = found[j].seen
			output.setMeasures(first+j, found[j].offset)
		}
	}
}
