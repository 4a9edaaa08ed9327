// Package fisheye takes the picture of the hemisphere over one eye, as a levelled camera with a
// fisheye lens would, and reads gap fractions and the effective leaf area index from it. By task:
//
//   - The picture? [Take].
//   - How much of the sky is open? [Picture.Openness].
//   - Gap fractions, and the leaf area index? [Picture.Rings], then [LeafAreaIndex].
//   - Where is the sun in it? [Picture.Place].
//
// The projection is equidistant: the zenith is at the centre, and the zenith angle grows evenly
// to 90 degrees at the rim. North is at the top, and so east is on the left.
package fisheye

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

const (
	degree      = math.Pi / 180
	largestSize = 8192
	darkness    = 1e-12 // a gaze that is dimmed below this is given up
)

// Options tune [Take]. The zero value is the usual choice.
type Options struct {
	// Watch tunes the gazes, which follow the rules of a sky watch. Progress counts rows of pixels,
	// and Method plays no part.
	traverse.Watch

	Size  int     // the side of the picture in pixels, up to 8,192; zero is 800
	North float64 // the compass bearing of the scene's +Y, in degrees
}

// Picture is the hemisphere over an eye, in the circle that fills a square.
type Picture struct {
	Size int

	// Gaps has the transmittance towards the centre of each pixel, top row first and left to right.
	// It is NaN beyond the rim, and 0 where it would be below 1e-12.
	Gaps []float64

	Trapped int64 // how many gazes used up the wall budget; they count as dark
}

// Take returns the picture from an eye, which must be inside the box. It has the same bits for any
// number of workers.
func Take(ctx context.Context, grid *traverse.Grid, eye soa.Vec, opts Options) (*Picture, error) {
	site := sky.Site{North: opts.North}
	switch {
	case grid == nil:
		return nil, errors.New("fisheye: the grid is nil")
	case opts.Size < 0 || opts.Size > largestSize:
		return nil, fmt.Errorf("fisheye: Size is %d; it must be from 0 to %d", opts.Size, largestSize)
	case site.Validate() != nil:
		return nil, site.Validate()
	}
	eyes := new(traverse.Eyes)
	eyes.At.Add(eye)
	trial := opts.Watch
	trial.Progress, trial.Counts, trial.Method = nil, nil, traverse.WalkOnly
	if light, err := grid.SkyWatch(ctx, eyes, sky.Hemisphere(1, sky.Openness), trial); err != nil {
		return nil, err
	} else if light.Outside > 0 {
		return nil, fmt.Errorf("fisheye: the eye at %g, %g, %g is outside the box", eye.X, eye.Y, eye.Z)
	}

	size := cmp.Or(opts.Size, 800)
	p := &Picture{Size: size, Gaps: make([]float64, size*size)}
	if err := (&exposure{Picture: p, Options: opts, grid: grid, eye: eye}).run(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// Place returns where an azimuth and a zenith angle in degrees are, in pixels from the top left
// corner. The centre of the first pixel is at 0.5, 0.5.
func (p *Picture) Place(azimuth, zenith float64) (x, y float64) {
	east, north := math.Sincos(azimuth * degree)
	radius := float64(p.Size) / 2
	return radius * (1 - east*zenith/90), radius * (1 - north*zenith/90)
}

// offset returns how far a pixel's centre is towards the east and the north, in degrees.
func (p *Picture) offset(col, row int) (east, north float64) {
	return 90 * float64(p.Size-2*col-1) / float64(p.Size), 90 * float64(p.Size-2*row-1) / float64(p.Size)
}
