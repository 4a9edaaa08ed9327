// Package las reads point clouds in the ASPRS's LAS format, 1.0 to 1.4. Of LAZ it reads the header alone.
package las

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// Header is what a file says of its points.
type Header struct {
	Compressed bool // it is LAZ
	Points     int
	Min, Max   [3]float64
}

// stored is the header of LAS 1.4, as the file has it. Older ones end after Bounds.
type stored struct {
	_               [24]byte
	Major, Minor    uint8
	_               [68]byte
	Size            uint16
	FirstPoint      uint32
	Records         uint32 // of variable length
	PointFormat     uint8
	PointSize       uint16
	ShortCount      uint32
	_               [20]byte
	Scales, Offsets [3]float64
	Bounds          [3]struct{ Max, Min float64 }
	_               [20]byte
	LongCount       uint64
	_               [120]byte
}

// The sizes of the header of LAS 1.4, and of the oldest.
const headerSize, oldHeaderSize = 375, 227

// Is reports whether content begins as a point cloud does.
func Is(content string) bool {
	const major = 24
	return strings.HasPrefix(content, "LASF") && len(content) > major && content[major] == 1
}

// Read returns the header at the start of content.
func Read(content string) (Header, error) {
	h, _, err := readHeader(content)
	return h, err
}

func readHeader(content string) (h Header, s stored, err error) {
	if !Is(content) {
		return h, s, errors.New("the file has no LAS header")
	}
	var padded [headerSize]byte
	held := copy(padded[:], content)
	if _, err := binary.Decode(padded[:], order, &s); err != nil || held < oldHeaderSize || s.Minor >= 4 && held < headerSize {
		return h, s, errors.New("the file is cut short within its header")
	}
	points := uint64(s.ShortCount)
	if points == 0 && s.Minor >= 4 {
		points = s.LongCount
	}
	h = Header{Compressed: s.PointFormat&0x80 != 0, Points: int(points)}
	sound := points <= math.MaxInt
	for axis, bounds := range s.Bounds {
		h.Min[axis], h.Max[axis] = bounds.Min, bounds.Max
		sound = sound && math.Abs(bounds.Max-bounds.Min) <= math.MaxFloat64
	}
	if !sound {
		return Header{}, s, errors.New("the header is damaged: its count of points or its bounds cannot be")
	}
	return h, s, nil
}
