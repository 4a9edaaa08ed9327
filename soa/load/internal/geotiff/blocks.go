package geotiff

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

const rewrite = "rewrite it with: gdal_translate -ot Float32 -co COMPRESS=DEFLATE IN.tif OUT.tif"

// layout is how one band of an image is cut into blocks, which are strips or tiles.
type layout struct {
	*directory
	cols, rows, bands    int
	blockCols, blockRows int
	first, stride        int     // the band's place among a cell's samples, and their number
	blocks               []block // row by row
	sample               sample
	predictor            int
	codec                codec
}

// block is where a strip or a tile is in the file. One that was left out has no bytes.
type block struct{ offset, bytes int64 }

func (d *directory) layout(band int) (*layout, error) {
	l := &layout{
		directory: d, cols: d.integer(tagWidth, 0), rows: d.integer(tagHeight, 0), bands: d.integer(tagBands, 1), stride: 1,
		sample: sample{d.integer(tagSampleFormat, unsigned), d.integer(tagBits, 1)}, predictor: d.integer(tagPredictor, noPredictor),
	}
	l.blockCols, l.blockRows = d.integer(tagTileWidth, l.cols), d.integer(tagTileHeight, min(l.rows, d.integer(tagRowsPerStrip, l.rows)))
	if interleaved := d.integer(tagPlanar, 1) == 1; interleaved {
		l.first, l.stride, band = band, l.bands, 0
	}
	compression := d.integer(tagCompression, uncompressed)
	l.codec = codecs[compression]
	if !l.codec.predicts {
		l.predictor = noPredictor
	}
	switch {
	case min(l.cols, l.rows, l.bands, l.blockCols, l.blockRows) < 1:
		return nil, errors.New("the file is damaged: the image or its blocks have no size")
	case l.codec.open == nil:
		name := cmp.Or(otherCodecs[compression], strconv.Itoa(compression))
		return nil, fmt.Errorf("its compression is %s, and not LZW, Deflate, ZSTD or PackBits; %s", name, rewrite)
	case d.integer(tagFillOrder, 1) != 1 || d.integer(tagOrientation, 1) != 1 || len(slices.Compact(d.integers(tagBits))) > 1:
		return nil, errors.New("its bits or rows are in an unusual order, or its bands differ in size; " + rewrite)
	case !l.sample.readable():
		return nil, fmt.Errorf("samples of format %d with %d bits are not read; %s", l.sample.format, l.sample.bits, rewrite)
	case l.predictor < noPredictor || l.predictor > floatPredictor || l.predictor != noPredictor && l.sample.bits == 1:
		return nil, fmt.Errorf("predictor %d is not read; %s", l.predictor, rewrite)
	}
	if err := l.checkSize(d.content.Size()); err != nil {
		return nil, err
	}
	return l, l.findBlocks(band)
}

func (l *layout) checkSize(bytes int64) error {
	const densest = 4096 // cells per byte, beyond what real files reach
	return raster.CheckSize(float64(l.cols)*float64(l.rows), int(min(bytes, math.MaxInt32)), densest)
}

func (l *layout) across() int { return (l.cols-1)/l.blockCols + 1 }

func (l *layout) rowBytes() float64 {
	return math.Ceil(float64(l.blockCols) * float64(l.stride) * float64(l.sample.bits) / 8)
}

// corner returns the first cell of a block, and how many of its rows are in the image.
func (l *layout) corner(block int) (col, row, rows int) {
	col, row = block%l.across()*l.blockCols, block/l.across()*l.blockRows
	return col, row, min(l.blockRows, l.rows-row)
}

// findBlocks makes sure that each block is in the file, and long enough to unpack to its size.
func (l *layout) findBlocks(plane int) error {
	offsets, sizes := l.integers(tagTileOffsets), l.integers(tagTileBytes)
	if offsets == nil {
		offsets, sizes = l.integers(tagStripOffsets), l.integers(tagStripBytes)
	}
	count := l.across() * ((l.rows-1)/l.blockRows + 1)
	if listed := min(len(offsets), len(sizes)); listed/(plane+1) < count {
		return fmt.Errorf("%d by %d cells need %d blocks, and the file lists %d", l.cols, l.rows, count, listed)
	}
	offsets, sizes = offsets[plane*count:], sizes[plane*count:]
	room := 1<<27 + float64(l.content.Size())*l.codec.mostGain // blocks may share their bytes, but not without end
	const entrySize = 16                                       // an offset and a size
	used := int64(0)                                           // bytes that describe this band
	for i := range count {
		if !l.holds(offsets[i], sizes[i], 1) {
			return errCutShort
		}
		block := block{int64(offsets[i]), int64(sizes[i])}
		_, _, rows := l.corner(i)
		if unpacked := float64(rows) * l.rowBytes(); block.bytes > 0 {
			if room -= unpacked; room < 0 || unpacked > float64(block.bytes)*l.codec.mostGain || l.rowBytes() > math.MaxInt32 {
				return fmt.Errorf("block %d has %d bytes, too few for %d by %d cells", i, block.bytes, l.blockCols, rows)
			}
		}
		l.blocks, used = append(l.blocks, block), min(used+entrySize+block.bytes, l.content.Size())
	}
	return l.checkSize(used)
}
