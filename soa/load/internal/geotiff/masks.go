package geotiff

import (
	"context"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// Values of tags.
const (
	fullSizeMask       = 4 // a kind of image
	premultipliedAlpha = 1 // kinds of extra sample
	plainAlpha         = 2
)

// hasAlpha reports whether the last band says which cells have data, as gdalwarp -dstalpha makes it.
func (l *layout) hasAlpha() bool {
	extra := l.integers(tagExtraSamples)
	return l.bands > 1 && len(extra) > 0 && (extra[len(extra)-1] == plainAlpha || extra[len(extra)-1] == premultipliedAlpha)
}

// findMask returns the mask in the file, the one beside it or the alpha band, or else nil.
func (l *layout) findMask(beside string) (*layout, error) {
	const mostImages = 64 // overviews, each with a mask; a damaged file's images may form a ring
	tags := l.directory
	for i := 0; i < mostImages && tags.next != 0; i++ {
		var err error
		if tags, err = tags.at(tags.next); err != nil {
			return nil, err
		}
		if tags.integer(tagKind, 0) == fullSizeMask {
			return tags.layout(0)
		}
	}
	switch {
	case beside != "":
		other, err := readDirectory(strings.NewReader(beside))
		if err != nil {
			return nil, err
		}
		return other.layout(0)
	case l.hasAlpha():
		return l.layout(l.bands - 1)
	}
	return nil, nil
}

// applyMask takes the data from the cells where a mask is 0.
func (l *layout) applyMask(ctx context.Context, r *raster.Raster, window image.Rectangle, beside string) error {
	mask, err := l.findMask(beside)
	if mask == nil || err != nil {
		return err
	}
	if mask.cols != l.cols || mask.rows != l.rows {
		return fmt.Errorf("it has %d by %d cells, and the raster %d by %d", mask.cols, mask.rows, l.cols, l.rows)
	}
	if err := mask.prove(ctx, window); err != nil {
		return err
	}
	return mask.decode(ctx, window, 0, func(first int, shown []float64) {
		for i, share := range shown {
			if share == 0 {
				r.Set(first+i, math.NaN())
			}
		}
	})
}
