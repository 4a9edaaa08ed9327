package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// screen puts the eyes on the screen: as a depth image if that is in use, and otherwise in bins.
func (b *Beam) screen(eyes []int32) {
	if b.onImage() {
		b.layImage(eyes)
		return
	}
	if !b.placed {
		b.placeWindow()
	}
	b.image.laid = false
	b.bin(eyes)
}

// bin is a counting sort of the eyes on the screen.
func (b *Beam) bin(eyes []int32) {
	s := &b.shader.Screen
	cols, rows := b.bins(len(eyes))
	for k, n := range [2]int{cols, rows} {
		s.Scale[k] = float32(float64(n) / (2 * b.extent[k]))
		s.Shift[k] = float32(n) / 2
		s.Last[k] = float32(n - 1)
	}
	s.Count = copy(s.Eye[:], eyes)
	s.Project()

	pitch := int(s.Pitch())
	s.Starts = columns.Reuse(s.Starts, pitch*rows+2)
	starts, bins := s.Starts, s.Bin[:len(eyes)]
	clear(starts)
	for _, bin := range bins {
		starts[bin+2]++
	}
	for end := pitch; end <= pitch*rows; end += pitch {
		starts[end+1] = kernel.Width
	}
	var sum uint32
	for i, count := range starts {
		sum += count
		starts[i] = sum
	}
	for i, bin := range bins {
		place := starts[bin+1]
		s.Eye[place], starts[bin+1] = eyes[i], place+1
	}
	s.Count = int(sum)
	clear(s.Depth[:s.Count])
	for end := pitch; end <= pitch*rows; end += pitch {
		copy(s.Depth[starts[end]:], allDark[:kernel.Width])
		starts[end] += kernel.Width
	}
	s.Project()
}

// bins returns the shape of the screen. A run along a row costs the same over any number of
// columns, so bins are narrow, and a little taller than a typical shadow.
func (b *Beam) bins(eyes int) (cols, rows int) {
	var size, objects float64
	for i := 0; i < len(b.leaves); i += len(b.leaves)/8 + 1 {
		n := b.leaves[i].leaf()
		size += float64(frame.Double(n.Size).Mul(b.Size.Vec()).Len() / math.Sqrt(3) * float64(n.Count))
		objects += float64(n.Count)
	}
	width, height := 2*b.extent[0], 2*b.extent[1]
	size /= objects
	spacing := math.Sqrt(width * height / float64(eyes))
	tall := max(math.Sqrt(size*spacing)*1.9, size/8, spacing/2)
	rows = int(min(height/tall, float64(min(eyes, kernel.MostRows-1)))) + 1
	cols = int(min(6*width/size, float64(eyes/rows))) + 1
	return cols, rows
}

// compact refills the list with the eyes that are neither dark nor unsure, and packs their depths.
func (b *Beam) compact(eyes []int32) []int32 {
	s := &b.shader.Screen
	b.result.Unsure = s.Sift(b.result.Unsure)
	return eyes[:copy(eyes, s.Eye[:s.Count])]
}
