package watch

import (
	"encoding/binary"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

// accumulator adds up the light of directions whose shadows are final, eight at a time. An eye's
// eight bits, one from each shadow, index a table of the 256 possible sums.
type accumulator struct {
	shadows []*sweep.Shadow // all with the same Along
	dirs    []*direction
	codes   []byte // by eye
	table   [256]kernel.Light
}

// bitsToBytes moves bit k of its index to the lowest bit of byte k.
var bitsToBytes = func() (table [256]uint64) {
	for bits := range table {
		for k := range 8 {
			table[bits] |= uint64(bits>>k&1) << (8 * k)
		}
	}
	return table
}()

// accumulate queues a direction whose shadow is final.
func (k *worker) accumulate(p *mapPatch, shadow *sweep.Shadow, d *direction) {
	t := &k.accumulators[shadow.Along]
	t.shadows, t.dirs = append(t.shadows, shadow), append(t.dirs, d)
	if len(t.dirs) == 8 {
		k.flush(p, t)
	}
}

// flush adds the light of an accumulator's directions to the patch, and empties it.
func (k *worker) flush(p *mapPatch, t *accumulator) {
	if len(t.dirs) == 0 {
		return
	}
	t.encode(p)
	for block := range t.dirs[0].plain {
		sums := k.light[block*p.len():][:p.len()]
		if len(p.unitNormals) > 0 {
			k.addFacing(t, block, sums)
			if !slices.ContainsFunc(t.dirs, func(d *direction) bool { return d.always }) {
				continue
			}
		}
		for bit, d := range t.dirs {
			for code := range 1 << bit {
				for w, light := range &d.plain[block] {
					t.table[1<<bit|code][w] = t.table[code][w] + light
				}
			}
		}
		for eye, code := range t.codes[:len(sums)] {
			sum, light := &sums[eye], &t.table[code]
			sum[0] += light[0]
			sum[1] += light[1]
			sum[2] += light[2]
			sum[3] += light[3]
		}
	}
	t.shadows, t.dirs = t.shadows[:0], t.dirs[:0]
}

// addFacing adds the light that depends on each eye's normal.
func (k *worker) addFacing(t *accumulator, block int, sums []kernel.Light) {
	f := &k.facer
	*f = kernel.Facer{Codes: t.codes, Normals: k.adder.Normals, Sums: sums}
	for bit, d := range t.dirs {
		f.Headings[0][bit], f.Headings[1][bit], f.Headings[2][bit], f.Facing[bit] = d.Heading.X, d.Heading.Y, d.Heading.Z, d.facing[block]
	}
	f.Add()
}

// encode gives each eye a byte with a bit for each shadow that leaves it lit.
func (t *accumulator) encode(p *mapPatch) {
	t.codes = columns.Reuse(t.codes, p.len())
	along := t.shadows[0].Along
	var codes [largeSide]byte // of one line
	first, pitch := p.word(t.shadows[0], 0), t.shadows[0].Pitch
	for line := range p.size[1-along] {
		for i := 0; i < p.size[along]; i += 32 {
			var a, b, c, d uint64
			for bit, s := range t.shadows {
				lit, bit := ^s.Dark[first+line*pitch+i>>5], bit&7
				a, b = a|bitsToBytes[byte(lit)]<<bit, b|bitsToBytes[byte(lit>>8)]<<bit
				c, d = c|bitsToBytes[byte(lit>>16)]<<bit, d|bitsToBytes[lit>>24]<<bit
			}
			for k, eight := range [...]uint64{a, b, c, d} {
				binary.LittleEndian.PutUint64(codes[i+8*k:], eight)
			}
		}
		if along == 0 {
			copy(t.codes[line*p.size[0]:], codes[:p.size[0]])
			continue
		}
		for row, code := range codes[:p.size[1]] {
			t.codes[row*p.size[0]+line] = code
		}
	}
}
