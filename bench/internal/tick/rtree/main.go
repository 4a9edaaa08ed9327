// Rtree is the tidwall/rtree peer of package tick, whose Peer type describes what it reads and writes.
package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tidwall/rtree"
)

type point = [2]float64

type crowd struct {
	side, reach, sin, cos  float64 // the last two are of half the opening
	x, y, facingX, facingY []float64

	order   []int32 // the agents, with neighbours together
	found   []int32
	ends    []int
	seen    []int32
	starts  []int
	buckets []int
}

func main() {
	c, err := read(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	debug.SetGCPercent(400)
	info, _ := debug.ReadBuildInfo()
	rtreeModule := slices.IndexFunc(info.Deps, func(m *debug.Module) bool { return m.Path == "github.com/tidwall/rtree" })
	fmt.Println("tidwall/rtree", info.Deps[rtreeModule].Version)
	for {
		if _, err := os.Stdin.Read(make([]byte, 1)); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		start := time.Now()
		c.tick()
		fmt.Println(time.Since(start).Seconds(), len(c.seen), c.digest())
	}
}

func read(in io.Reader) (*crowd, error) {
	var header [4]float64
	if err := binary.Read(in, binary.LittleEndian, &header); err != nil {
		return nil, err
	}
	n := int(header[0])
	sin, cos := math.Sincos(header[3] / 2 * math.Pi / 180)
	numbers := make([]float64, 4*n)
	return &crowd{
		side: header[1], reach: header[2], sin: sin, cos: cos,
		x: numbers[:n], y: numbers[n : 2*n], facingX: numbers[2*n : 3*n], facingY: numbers[3*n:],
		order: make([]int32, n), ends: make([]int, n+1), starts: make([]int, n+1), buckets: make([]int, 1<<16),
	}, binary.Read(in, binary.LittleEndian, numbers)
}

func (c *crowd) tick() {
	c.sort()
	var tree rtree.RTreeG[int32]
	for _, id := range c.order {
		at := point{c.x[id], c.y[id]}
		tree.Insert(at, at, id)
	}
	c.found = c.found[:0]
	for i, id := range c.order {
		c.search(&tree, id)
		c.ends[i+1], c.starts[id+1] = len(c.found), len(c.found)-c.ends[i]
	}
	for id := range c.order {
		c.starts[id+1] += c.starts[id]
	}
	c.seen = slices.Grow(c.seen[:0], len(c.found))[:len(c.found)]
	for i, id := range c.order {
		copy(c.seen[c.starts[id]:], c.found[c.ends[i]:c.ends[i+1]])
	}
}

// sort puts the agents in Morton order, which keeps the tree in cache for inserts and searches.
func (c *crowd) sort() {
	spread := func(at float64) int {
		bits := min(int(at/c.side*256), 255)
		bits = (bits | bits<<4) & 0x0f0f
		bits = (bits | bits<<2) & 0x3333
		return (bits | bits<<1) & 0x5555
	}
	clear(c.buckets)
	for id := range c.order {
		c.buckets[spread(c.x[id])|spread(c.y[id])<<1]++
	}
	for key := range c.buckets[1:] {
		c.buckets[key+1] += c.buckets[key]
	}
	for id := range c.order {
		end := &c.buckets[spread(c.x[id])|spread(c.y[id])<<1]
		*end--
		c.order[*end] = int32(id)
	}
}

// search asks the tree for the box around the cone, on each side of any seam.
func (c *crowd) search(tree *rtree.RTreeG[int32], id int32) {
	facing, reach := point{c.facingX[id], c.facingY[id]}, c.reach
	low, high := c.bounds(facing)
	for _, lapY := range c.laps(c.y[id]) {
		for _, lapX := range c.laps(c.x[id]) {
			eye := point{c.x[id] + lapX*c.side, c.y[id] + lapY*c.side}
			tree.Search(point{eye[0] + low[0], eye[1] + low[1]}, point{eye[0] + high[0], eye[1] + high[1]}, func(at, _ point, other int32) bool {
				x, y := at[0]-eye[0], at[1]-eye[1]
				square, ahead := x*x+y*y, x*facing[0]+y*facing[1]
				if square <= reach*reach && ahead*math.Abs(ahead) >= c.cos*math.Abs(c.cos)*square && other != id {
					c.found = append(c.found, other)
				}
				return true
			})
		}
	}
}

var lapsAround = [...]float64{1, 0, -1}

func (c *crowd) laps(at float64) []float64 {
	switch {
	case at < c.reach:
		return lapsAround[:2]
	case at > c.side-c.reach:
		return lapsAround[1:]
	}
	return lapsAround[1:2]
}

// bounds returns the box around a cone whose apex is at zero.
func (c *crowd) bounds(facing point) (low, high point) {
	furthest := func(along, across float64) float64 {
		if along >= c.cos {
			return c.reach
		}
		return c.reach * max(along*c.cos+math.Abs(across)*c.sin, 0)
	}
	x, y := facing[0], facing[1]
	return point{-furthest(-x, y), -furthest(-y, x)}, point{furthest(x, y), furthest(y, x)}
}

func (c *crowd) digest() (sum uint64) {
	for viewer := range c.order {
		for _, seen := range c.seen[c.starts[viewer]:c.starts[viewer+1]] {
			mixed := (uint64(viewer)<<32 | uint64(seen)) * 0x9e3779b97f4a7c15
			sum += mixed * (mixed >> 32)
		}
	}
	return sum
}
