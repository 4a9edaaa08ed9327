package load

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Optics say how groups of objects scatter light. [Optics.For] finds those groups in a scene.
type Optics struct {
	Bands []string // in the order of first appearance

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string

	rules []opticsRule
}

// An opticsRule is a row of a table.
type opticsRule struct {
	group                string
	band                 int
	front, back, through float64
	spare                bool // the file had to list it, so it is no slip if it matches nothing
}

const floorGroup = "floor"

// mostBands is enough for a spectrum from 300 to 2,500 nm, a nanometre apart.
const mostBands = 4096

// ReadOptics reads tables with group,band,reflectance, and perhaps transmittance and back_reflectance; or Caribu's
// .opt, whose band is the stem of its name. The rows of later files follow those of earlier ones.
func ReadOptics(ctx context.Context, paths []string, from Source) (*Optics, error) {
	o := new(Optics)
	for _, path := range paths {
		warnings, err := from.read(ctx, path, func(ctx context.Context, f file) ([]string, error) {
			if f.format == format.Opt {
				return o.fillFromCaribu(filepath.Base(format.Stem(path)), f.content)
			}
			return o.form().parse(ctx, f)
		})
		if err != nil {
			return nil, err
		}
		o.Warnings = append(o.Warnings, warnings...)
	}
	return o, nil
}

func (o *Optics) form() tableForm {
	return tableForm{required: columns{opticsGroup, band, reflectance}, optional: columns{transmittance, backReflectance}, fill: o.fill}
}

func (o *Optics) fill(t *table.Table, rows *table.Rows) error {
	if err := refuseNegative(rows, reflectance, transmittance, backReflectance); err != nil {
		return err
	}
	for row, name := range rows.Labels(opticsGroup) {
		r := opticsRule{group: strings.Clone(name), front: rows.Numbers(reflectance)[row]}
		r.through, _ = given(rows.Numbers(transmittance), row)
		if r.back = r.front; strings.EqualFold(name, floorGroup) && r.through > 0 {
			t.Warnf("the floor's transmittance is ignored; the ground only reflects")
		}
		if back, ok := given(rows.Numbers(backReflectance), row); ok {
			r.back = back
		}
		if name == "" {
			return rows.Errorf(row, "group has no value; * stands for all objects")
		} else if err := o.add(rows.Labels(band)[row], r); err != nil {
			return rows.Errorf(row, "%w", err)
		}
	}
	return nil
}

func (o *Optics) add(band string, r opticsRule) error {
	unfit := func(c rune) bool {
		return !unicode.In(c, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune("_-.", c)
	}
	if r.band = slices.IndexFunc(o.Bands, func(known string) bool { return strings.EqualFold(known, band) }); r.band < 0 {
		r.band, o.Bands = len(o.Bands), append(o.Bands, strings.Clone(band))
	}
	switch sum := max(r.front, r.back) + r.through; {
	case band == "" || strings.ContainsFunc(band, unfit):
		return errors.New("the band is " + text.Quote(band) + "; it ends the names of columns, so it takes letters, digits and _ - . as in far_red")
	case len(o.Bands) > mostBands:
		return errors.New("there are over 4,096 bands")
	case sum > 1+1e-12:
		return fmt.Errorf("reflectance and transmittance add up to %.6g, which would make light; they are shares, at most 1 together", sum)
	}
	o.rules = append(o.rules, r)
	return nil
}
