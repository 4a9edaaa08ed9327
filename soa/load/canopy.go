package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// Canopy names rasters of leaf-filled crowns over the scene's surface. They share a grid, which
// need not be the surface's.
type Canopy struct {
	// Top is the path of the crowns' tops. A cell with 0 or no data has no crown.
	Top string

	// Base is the path of their bases. Without it, and where it has no data or an absolute height
	// of 0, a crown begins at a quarter of the tree's height.
	Base string

	// AboveGround says that the heights are above the surface, and not z coordinates.
	AboveGround bool

	// LAD is the leaf area density. Zero is 0.5 m²/m³.
	LAD float64
}

// bareTrunk is the share of a tree's height that is below its crown, unless a raster says otherwise.
const bareTrunk = 0.25

func (b *builder) addCanopy(ctx context.Context) error {
	c := b.Canopy
	switch {
	case c == Canopy{}:
		return nil
	case c.Top == "":
		return errors.New("crowns need a raster of their tops")
	case !(c.LAD >= 0) || math.IsInf(c.LAD, 0):
		return fmt.Errorf("the crowns' leaf area density is %g; it must be positive and finite", c.LAD)
	case b.surfaces == nil:
		return fmt.Errorf("%s: crowns stand on a surface raster, and the scene has none", c.Top)
	}
	tops, err := b.readCrownRaster(ctx, c.Top)
	if err != nil {
		return err
	}
	var bases []float64
	if c.Base == "" {
		bases = slices.Repeat([]float64{math.NaN()}, len(tops.Values))
	} else if r, err := b.readCrownRaster(ctx, c.Base); err != nil {
		return err
	} else if bases = r.Values; !r.SameGrid(tops) {
		return fmt.Errorf("%s: its cells are not those of %s; match them with: gdalwarp -te %.13g %.13g %.13g %.13g -ts %d %d %[1]q matched.tif",
			c.Base, c.Top, tops.West, tops.South(), tops.East(), tops.North, tops.Cols, tops.Rows)
	}
	b.growCrowns(tops, bases)

	host := slices.IndexFunc(b.surfaces, tops.SameGrid)
	if host < 0 {
		host, b.HeightFields = len(b.HeightFields), append(b.HeightFields, fieldOn(tops))
	}
	field := &b.HeightFields[host]
	field.CrownBase, field.CrownTop, field.LAD = bases, tops.Values, cmp.Or(c.LAD, defaultLAD*b.metres())
	b.listCells(soa.Canopy, b.cellsBefore(host), field.Len(), func(cell int) bool { return isNumber(tops.Values[cell]) })
	return nil
}

func (b *builder) readCrownRaster(ctx context.Context, path string) (r *raster.Raster, err error) {
	err = b.read(ctx, path, func(ctx context.Context, f file) (_ []string, err error) {
		if !f.format.IsRaster() {
			return nil, errors.New("crowns must be a raster, in .asc or .tif")
		}
		if r, _, err = b.readRaster(ctx, f, false); err != nil {
			return nil, err
		}
		r.CheckPlausible()
		return r.Warnings, nil
	})
	return r, err
}

// growCrowns turns the heights into z coordinates, with NaN where there is no crown.
func (b *builder) growCrowns(tops *raster.Raster, bases []float64) {
	var crowns, groundless, buried, inverted int
	grid := fieldOn(tops)
	for i, top := range tops.Values {
		base := bases[i]
		bases[i], tops.Values[i] = math.NaN(), math.NaN()
		if top == 0 || math.IsNaN(top) {
			continue
		}
		crowns++
		ground := b.Ground(centreOf(&grid, i))
		if b.Canopy.AboveGround {
			base, top = ground+base, ground+top
		} else if base == 0 {
			base = math.NaN()
		}
		if math.IsNaN(base) {
			base = ground + float64(bareTrunk*(top-ground))
		}
		switch {
		case math.IsNaN(ground):
			groundless++
		case top <= ground:
			buried++
		case top <= base:
			inverted++
		default:
			bases[i], tops.Values[i] = max(base, ground), top
		}
	}
	leftOut := func(cells int, cause string) {
		if cells > 0 {
			b.warnf("%s: %d of %d cells of crown are left out: %s", b.Canopy.Top, cells, crowns, cause)
		}
	}
	leftOut(groundless, "there is no surface under them")
	leftOut(inverted, "their tops are not above their bases")
	if b.Canopy.AboveGround {
		leftOut(buried, "their heights are negative")
	} else {
		leftOut(buried, "their tops are not above the surface; if the heights are above the ground, say so")
	}
}
