package geotiff

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/numeric"
)

// The tags that are read.
const (
	tagKind            = 254
	tagWidth           = 256
	tagHeight          = 257
	tagBits            = 258
	tagCompression     = 259
	tagFillOrder       = 266
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagBands           = 277
	tagRowsPerStrip    = 278
	tagStripBytes      = 279
	tagPlanar          = 284
	tagPredictor       = 317
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileBytes       = 325
	tagExtraSamples    = 338
	tagSampleFormat    = 339
	tagPixelScale      = 33550
	tagTiePoints       = 33922
	tagTransformation  = 34264
	tagGeoKeys         = 34735
	tagGeoDoubles      = 34736
	tagGeoText         = 34737
	tagGDALMetadata    = 42112
	tagGDALNoDataValue = 42113
)

const typeDouble = 12

// typeSizes has the types of field that those tags use: bytes, text, integers and doubles.
var typeSizes = map[uint64]uint64{1: 1, 2: 1, 3: 2, 4: 4, 8: 2, 9: 4, typeDouble: 8, 16: 8}

var errCutShort = errors.New("the file is cut short or damaged: it points past its own end")

// Content is a file, of which only the parts that are needed are read.
type Content interface {
	io.ReaderAt
	Size() int64
}

// directory is the tags of one of a file's images.
type directory struct {
	content   Content
	fault     *error // of any read from it, which makes a tag seem to be missing
	bigEndian bool
	word      uint64 // the size of an offset
	fields    map[uint64]field
	next      uint64 // the offset of the next image, or 0
}

// field is where a tag's values are.
type field struct{ kind, offset, count uint64 }

// readDirectory returns the first image.
func readDirectory(content Content) (*directory, error) {
	file := &directory{content: content, fault: new(error)}
	magic, _ := file.slice(0, 4, 1)
	switch file.bigEndian = strings.HasPrefix(magic, "MM"); magic {
	case "II*\x00", "MM\x00*":
		file.word = 4
	case "II+\x00", "MM\x00+": // BigTIFF
		file.word = 8
	default:
		return nil, errors.New("the file is not a TIFF")
	}
	pointer, ok := file.slice(file.word, 1, file.word)
	if !ok {
		return nil, errCutShort
	}
	return file.at(file.unsigned(pointer))
}

// at returns the image at an offset in the same file.
func (d *directory) at(start uint64) (*directory, error) {
	d = &directory{content: d.content, fault: d.fault, bigEndian: d.bigEndian, word: d.word, fields: map[uint64]field{}}
	word, countSize, entrySize := d.word, uint64(2), 4+2*d.word
	if word == 8 {
		countSize = 8
	}
	count, hasCount := d.slice(start, 1, countSize)
	entries, hasEntries := d.slice(start+countSize, d.unsigned(count), entrySize)
	if !hasCount || !hasEntries {
		return nil, errCutShort
	}
	next, _ := d.slice(start+countSize+uint64(len(entries)), 1, word)
	d.next = d.unsigned(next)
	for at := start + countSize; entries != ""; entries, at = entries[entrySize:], at+entrySize {
		tag, f := d.unsigned(entries[:2]), field{d.unsigned(entries[2:4]), at + 4 + word, d.unsigned(entries[4 : 4+word])}
		size := typeSizes[f.kind]
		if size == 0 {
			continue
		}
		if f.count > word/size {
			f.offset = d.unsigned(entries[4+word : entrySize])
		}
		if !d.holds(f.offset, f.count, size) {
			return nil, fmt.Errorf("tag %d: %w", tag, errCutShort)
		}
		d.fields[tag] = f
	}
	return d, nil
}

// holds reports whether the file has count items of a size at an offset.
func (d *directory) holds(offset, count, size uint64) bool {
	length := uint64(d.content.Size())
	return offset <= length && count <= (length-offset)/size
}

// slice returns count items of a size, if the file holds them.
func (d *directory) slice(offset, count, size uint64) (string, bool) {
	if !d.holds(offset, count, size) {
		return "", false
	}
	var items strings.Builder
	if _, err := io.CopyN(&items, io.NewSectionReader(d.content, int64(offset), int64(count*size)), int64(count*size)); err != nil {
		*d.fault = err
		return "", false
	}
	return items.String(), true
}

// data returns the bytes of a tag's first values.
func (d *directory) data(tag, most uint64) string {
	f, found := d.fields[tag]
	if !found {
		return ""
	}
	data, _ := d.slice(f.offset, min(f.count, most), typeSizes[f.kind])
	return data
}

func (d *directory) unsigned(bytes string) uint64 { return numeric.Word(bytes, d.bigEndian) }

func (d *directory) integers(tag uint64) (values []uint64) {
	for data, size := d.data(tag, math.MaxUint64), typeSizes[d.fields[tag].kind]; data != ""; data = data[size:] {
		values = append(values, d.unsigned(data[:size]))
	}
	return values
}

// integer returns a tag's first value, capped so that it is an int everywhere.
func (d *directory) integer(tag uint64, otherwise int) int {
	if data := d.data(tag, 1); data != "" {
		return int(min(d.unsigned(data), math.MaxInt32))
	}
	return otherwise
}

func (d *directory) doubles(tag uint64) (values []float64) {
	if d.fields[tag].kind != typeDouble {
		return nil
	}
	for _, bits := range d.integers(tag) {
		values = append(values, math.Float64frombits(bits))
	}
	return values
}

func (d *directory) text(tag uint64) string {
	return strings.TrimRight(d.data(tag, math.MaxUint64), "\x00")
}
