package geotiff

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"io"
	"slices"
)

// prove unpacks a window that promises much for the size of the file, before memory is set aside for it.
// Nothing else proves a compressed file's header.
func (l *layout) prove(ctx context.Context, window image.Rectangle) error {
	const usualGain = 4 // cells per byte
	if float64(window.Dx()*window.Dy())+l.rowBytes() <= usualGain*float64(l.content.Size()) {
		return nil
	}
	return l.eachRow(ctx, window, func(unpacked io.Reader, _, _ int) error { return l.skipRow(unpacked) })
}

func (l *layout) skipRow(unpacked io.Reader) (err error) {
	if unpacked != nil {
		_, err = io.CopyN(io.Discard, unpacked, int64(l.rowBytes()))
	}
	return err
}

// decode hands over a window of the band in runs of cells, each with its index in the window. All cells
// of the blocks that were left out have one value.
func (l *layout) decode(ctx context.Context, window image.Rectangle, leftOut float64, take func(first int, cells []float64)) error {
	var rows *rowReader
	cells := make([]float64, min(l.blockCols, window.Max.X))
	absent := slices.Repeat([]float64{leftOut}, len(cells))
	return l.eachRow(ctx, window, func(unpacked io.Reader, col, row int) error {
		run, first := absent, max(col, window.Min.X)
		count := min(l.blockCols, window.Max.X-col)
		if unpacked != nil {
			if run = cells; rows == nil {
				rows = newRowReader(l)
			}
			if err := rows.read(unpacked, run[:count]); err != nil {
				return err
			}
		}
		take((row-window.Min.Y)*window.Dx()+first-window.Min.X, run[first-col:count])
		return nil
	})
}

// eachRow has the blocks' rows that cross a window consumed, given the place of their first cells.
// The reader is nil for a block that was left out.
func (l *layout) eachRow(ctx context.Context, window image.Rectangle, consume func(unpacked io.Reader, col, row int) error) error {
	packed := bufio.NewReaderSize(nil, 1<<16)
	for i, block := range l.blocks {
		col, first, count := l.corner(i)
		if !window.Overlaps(image.Rect(col, first, col+min(l.blockCols, l.cols-col), first+count)) {
			continue
		}
		var unpacked io.Reader
		var err error
		if block.bytes > 0 {
			packed.Reset(io.NewSectionReader(l.content, block.offset, block.bytes))
			unpacked, err = l.codec.open(packed)
		}
		for row := first; row < first+count && err == nil; row++ { // to the end, where the checksum is
			if err := ctx.Err(); err != nil {
				return err
			}
			if row < window.Min.Y || row >= window.Max.Y {
				err = l.skipRow(unpacked)
			} else {
				err = consume(unpacked, col, row)
			}
		}
		if err == nil && unpacked != nil && count == l.blockRows {
			err = verify(unpacked)
		}
		if err != nil {
			return fmt.Errorf("block %d is damaged: %w", i, err)
		}
	}
	return nil
}
