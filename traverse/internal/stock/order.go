package stock

import (
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A trie is a counting sort on the leading bits of keys. A crowded bucket gets buckets of its own
// for the bits that follow, so that an uneven scene is ordered as finely as an even one.
type trie struct {
	topBits int
	buckets []bucket
	nodes   []Node
}

type bucket struct {
	count uint32 // then the place of its first key, and then of its next
	inner uint32 // its first inner bucket, if it has any
}

const (
	innerBits = 6
	crowded   = 2 * kernel.Brick
)

// order turns each key into its record's place, in linear time and keeping the order of equals.
// It gives the set its tree, not yet measured, and room for its rows.
func (b builder) order(s *Set, keys []uint32) (places []uint32, err error) {
	t := trie{topBits: classBits + min(max(bits.Len(uint(len(keys)))-5, 0), 16)}
	t.buckets = make([]bucket, 1<<t.topBits)
	for used, grown := t.topBits, true; grown; used += innerBits {
		for i := range t.buckets {
			t.buckets[i].count = 0
		}
		if err := b.inChunks(keys, t.count); err != nil {
			return nil, err
		}
		grown = used < 32 && t.refine()
	}
	records := t.total(0, 1<<t.topBits)
	if records > 0 {
		t.grow(0, 1<<t.topBits, 0, records)
	}
	s.Tree, s.Rows = t.nodes, Make[int32](int(records))
	return keys, b.inChunks(keys, t.place)
}

func (b builder) inChunks(keys []uint32, do func([]uint32)) error {
	for ; len(keys) > 0 && b.ctx.Err() == nil; keys = keys[min(len(keys), chunk):] {
		do(keys[:min(len(keys), chunk)])
	}
	return b.ctx.Err()
}

func (t *trie) find(key uint32) *bucket {
	b := &t.buckets[key>>((32-t.topBits)&31)]
	for key <<= t.topBits & 31; b.inner != 0; key <<= innerBits {
		b = &t.buckets[b.inner+key>>(32-innerBits)]
	}
	return b
}

func (t *trie) count(keys []uint32) {
	for _, key := range keys {
		if key != absent {
			t.find(key).count++
		}
	}
}

func (t *trie) place(keys []uint32) {
	for i, key := range keys {
		if key != absent {
			b := t.find(key)
			keys[i] = b.count
			b.count++
		}
	}
}

func (t *trie) refine() bool {
	before := len(t.buckets)
	for i := range before {
		if t.buckets[i].count > crowded {
			t.buckets[i].inner = uint32(len(t.buckets))
			t.buckets = append(t.buckets, make([]bucket, 1<<innerBits)...)
		}
	}
	return len(t.buckets) > before
}

// total returns the keys in a run of buckets, and gives those that have inner buckets their count.
func (t *trie) total(first, n uint32) (keys uint32) {
	for i := first; i < first+n; i++ {
		if b := &t.buckets[i]; b.inner != 0 && b.count == 0 {
			b.count = t.total(b.inner, 1<<innerBits)
		}
		keys += t.buckets[i].count
	}
	return keys
}

// grow appends the tree over a run of buckets, halving it until a brick can hold each part.
func (t *trie) grow(first, n, place, keys uint32) {
	if inner := t.buckets[first].inner; n == 1 && inner != 0 {
		first, n = inner, 1<<innerBits
	}
	if n == 1 || keys <= kernel.Brick {
		t.lay(first, n, place)
		t.halve(place, keys)
		return
	}
	switch front := t.total(first, n/2); front {
	case 0:
		t.grow(first+n/2, n/2, place, keys)
	case keys:
		t.grow(first, n/2, place, keys)
	default:
		t.node(place, keys, func() {
			t.grow(first, n/2, place, front)
			t.grow(first+n/2, n/2, place+front, keys-front)
		})
	}
}

// lay turns the counts of buckets that have no inner ones into places.
func (t *trie) lay(first, n, place uint32) {
	for i := first; i < first+n; i++ {
		t.buckets[i].count, place = place, place+t.buckets[i].count
	}
}

// halve appends the tree over records that the keys do not tell apart.
func (t *trie) halve(place, keys uint32) {
	t.node(place, keys, func() {
		if keys > kernel.Brick {
			t.halve(place, keys/2)
			t.halve(place+keys/2, keys-keys/2)
		}
	})
}

func (t *trie) node(place, keys uint32, children func()) {
	i := len(t.nodes)
	t.nodes = append(t.nodes, Node{First: int32(place), Count: int32(keys)})
	children()
	t.nodes[i].Skip = int32(len(t.nodes))
}
