package geotiff

import (
	"io"

	"github.com/gazegrid/gazegrid/soa/load/internal/numeric"
)

// sample is a type of number.
type sample struct{ format, bits int }

func (s sample) readable() bool {
	switch s.bits {
	case 1:
		return s.format == unsigned
	case 8, 16:
		return s.format == unsigned || s.format == signed
	case 32, 64:
		return s.format >= unsigned && s.format <= floating
	}
	return false
}

// The formats.
const (
	unsigned = iota + 1
	signed
	floating
)

// The predictors.
const (
	noPredictor    = iota + 1
	levelPredictor // a sample is the step from the one to its left
	floatPredictor // so is each byte, and a row has all its most significant bytes first
)

// rowReader reads the rows of blocks.
type rowReader struct {
	row                      []byte
	first, stride, predictor int
	number                   numeric.Type
	oneBit, bigEndian        bool
}

func newRowReader(l *layout) *rowReader {
	return &rowReader{
		row: make([]byte, int(l.rowBytes())), first: l.first, stride: l.stride, predictor: l.predictor,
		number: numeric.Type{Size: max(l.sample.bits/8, 1), Signed: l.sample.format == signed, Float: l.sample.format == floating},
		oneBit: l.sample.bits == 1, bigEndian: l.bigEndian,
	}
}

// read consumes a row, and keeps one band of as many cells as are wanted.
func (r *rowReader) read(from io.Reader, cells []float64) error {
	if _, err := io.ReadFull(from, r.row); err != nil {
		return err
	}
	if r.predictor == floatPredictor {
		r.gatherPlanes(cells)
		return nil
	}
	var word uint64
	for i := range cells {
		if r.predictor == noPredictor {
			word = 0
		}
		word += r.word(r.first + i*r.stride)
		cells[i] = r.number.Value(word)
	}
	return nil
}

func (r *rowReader) word(index int) uint64 {
	if r.oneBit {
		return uint64(r.row[index/8] >> (7 - index%8) & 1)
	}
	return numeric.Word(r.row[index*r.number.Size:][:r.number.Size], r.bigEndian)
}

func (r *rowReader) gatherPlanes(cells []float64) {
	for i := r.stride; i < len(r.row); i++ {
		r.row[i] += r.row[i-r.stride]
	}
	plane := len(r.row) / r.number.Size
	for i := range cells {
		var word uint64
		for at := r.first + i*r.stride; at < len(r.row); at += plane {
			word = word<<8 | uint64(r.row[at])
		}
		cells[i] = r.number.Value(word)
	}
}
