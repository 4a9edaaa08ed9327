package geom

import (
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// A trie is a counting sort on the leading bits of keys. A crowded bucket gets inner buckets for
// the bits that follow, so that an uneven scene is ordered as finely as an even one.
type trie struct {
	topBits int
	inner   []uint32   // by bucket: its first inner one, or zero
	counts  [][]uint32 // by worker's share of the keys, and by bucket; after the count, the next place
	starts  []uint32   // by bucket: its first place
	nodes   []Node
}

const (
	innerBits = 6
	crowded   = 2 * kernel.LeafSize
)

// order turns each key into its primitive's place, in linear time and keeping the order of equals.
// It gives the set its BVH, still without bounds, and room for its rows.
func (b builder) order(s *Set, keys []uint32) (places []uint32, err error) {
	const mostShares = 8 // each has its own counts
	t := trie{topBits: classBits + min(max(bits.Len(uint(len(keys)))-5, 0), 16)}
	t.inner = make([]uint32, 1<<t.topBits)
	t.counts = make([][]uint32, min(pool.Size(b.workers), len(keys)/(8*chunk)+1, mostShares))
	pass := func(do func(keys, counts []uint32)) error {
		return pool.Phase(b.ctx, "order", b.workers, len(t.counts), func(_, share int) {
			first, end := pool.Chunk(len(keys), pool.Chunks(len(keys), len(t.counts)), share)
			for ; first < end && b.ctx.Err() == nil; first += chunk {
				do(keys[first:min(first+chunk, end)], t.counts[share])
			}
		})
	}
	for used, grown := t.topBits, true; grown; used += innerBits {
		for share := range t.counts {
			t.counts[share] = make([]uint32, len(t.inner))
		}
		if err := pass(t.count); err != nil {
			return nil, err
		}
		grown = used < 32 && t.refine()
	}
	t.starts = make([]uint32, len(t.inner))
	prims := t.assignPlaces(0, 1<<t.topBits, 0)
	if prims > 0 {
		t.nodes = make([]Node, 0, 4*prims/kernel.LeafSize+1)
		t.buildTree(0, 1<<t.topBits, 0, prims)
	}
	s.Tree, s.Rows = t.nodes, columns.Make[int32](int(prims))
	return keys, pass(t.place)
}

func (t *trie) find(key uint32) (bucket uint32) {
	bucket = key >> ((32 - t.topBits) & 31)
	for key <<= t.topBits & 31; t.inner[bucket] != 0; key <<= innerBits {
		bucket = t.inner[bucket] + key>>(32-innerBits)
	}
	return bucket
}

func (t *trie) count(keys, counts []uint32) {
	for _, key := range keys {
		if key != absent {
			counts[t.find(key)]++
		}
	}
}

func (t *trie) place(keys, next []uint32) {
	for i, key := range keys {
		if key != absent {
			bucket := t.find(key)
			keys[i] = next[bucket]
			next[bucket]++
		}
	}
}

// refine gives inner buckets to those that are crowded, and reports whether there were any.
func (t *trie) refine() bool {
	buckets := len(t.inner)
	total := buckets
	for bucket := range buckets {
		var keys uint32
		for _, counts := range t.counts {
			keys += counts[bucket]
		}
		if keys > crowded {
			t.inner[bucket], total = uint32(total), total+1<<innerBits
		}
	}
	t.inner = slices.Grow(t.inner, total-buckets)[:total]
	return total > buckets
}

// assignPlaces turns the counts of a run of buckets into places from a given one, and returns their end.
func (t *trie) assignPlaces(first, n, place uint32) uint32 {
	for bucket := first; bucket < first+n; bucket++ {
		t.starts[bucket] = place
		if t.inner[bucket] != 0 {
			place = t.assignPlaces(t.inner[bucket], 1<<innerBits, place)
		}
		for _, counts := range t.counts {
			counts[bucket], place = place, place+counts[bucket]
		}
	}
	return place
}

// buildTree appends the tree over the places of a run of buckets, halving it until a BVH leaf can hold
// each part. Primitives that the keys do not tell apart are halved as they lie.
func (t *trie) buildTree(first, n, place, end uint32) {
	middle := place
	for end-place > kernel.LeafSize && (middle == place || middle == end) {
		if n == 1 && t.inner[first] != 0 {
			first, n = t.inner[first], 1<<innerBits
		}
		if n <= 1 {
			n, middle = 0, (place+end)/2
			continue
		}
		n /= 2
		middle = t.starts[first+n]
		if middle == place {
			first += n
		}
	}
	i := len(t.nodes)
	t.nodes = append(t.nodes, Node{First: int32(place), Count: int32(end - place)})
	if !t.nodes[i].Leaf() {
		t.buildTree(first, n, place, middle)
		t.buildTree(first+n, n, middle, end)
	}
	t.nodes[i].Skip = int32(len(t.nodes))
}
