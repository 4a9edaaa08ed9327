// Package las reads point clouds in the ASPRS's LAS format, 1.0 to 1.4. Of LAZ it reads the header alone.
package las

import (
	"errors"
	"math"
	"strings"
)

// headerSize is how much of a file [Read] may need.
const headerSize = 375

// Header is what a file says of its points.
type Header struct {
	Compressed bool // it is LAZ
	Points     int
	Min, Max   [3]float64
}

// Where the fields are.
const (
	atMajor       = 24
	atMinor       = 25
	atPointFormat = 104
	atShortCount  = 107
	atBounds      = 179 // the highest x, the lowest x, and so for y and z
	oldEnd        = 227
	atLongCount   = 247 // since 1.4
)

// Is reports whether content begins as a point cloud does.
func Is(content string) bool {
	return strings.HasPrefix(content, "LASF") && len(content) > atMajor && content[atMajor] == 1
}

// Read returns the header at the start of content.
func Read(content string) (Header, error) {
	if !Is(content) {
		return Header{}, errors.New("the file has no LAS header")
	}
	b := []byte(content[:min(len(content), headerSize)])
	if len(b) < oldEnd || b[atMinor] >= 4 && len(b) < headerSize {
		return Header{}, errors.New("the file is cut short within its header")
	}
	points := uint64(order.Uint32(b[atShortCount:]))
	if points == 0 && b[atMinor] >= 4 {
		points = order.Uint64(b[atLongCount:])
	}
	h := Header{Compressed: b[atPointFormat]&0x80 != 0, Points: int(points)}
	sound := points <= math.MaxInt
	for axis := range 3 {
		h.Max[axis] = float(b[atBounds+16*axis:])
		h.Min[axis] = float(b[atBounds+16*axis+8:])
		sound = sound && math.Abs(h.Max[axis]-h.Min[axis]) <= math.MaxFloat64
	}
	if !sound {
		return Header{}, errors.New("the header is damaged: its count of points or its bounds cannot be")
	}
	return h, nil
}
