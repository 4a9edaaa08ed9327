package load

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// placing is what a table says of one, beside its columns in the scene.
type placing struct{ group, id, material string }

// Placed returns what a placing is a copy of, and the group and the id that its table gives it, if any.
func (s *Scene) Placed(row int) (prototype *Scene, group, id string) {
	return s.prototypes[s.Placings.Prototype[row]], s.placings[row].group, s.placings[row].id
}

// Owner returns the number that stands for an owner whom a table of placings names, and otherwise zero.
func (s *Scene) Owner(name string) uint32 { return s.owners[ownerKey(name)] }

// ownerKey makes one owner of 7 and of 7.0, as a spreadsheet may save it.
func ownerKey(name string) string {
	if number, err := strconv.ParseFloat(name, 64); err == nil && math.Abs(number) < 1<<53 {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return name
}

// listsPlacings leaves to trees and to shapes the tables that merely note a file in each row.
func listsPlacings(t *table.Table) bool {
	return t.Has(fileName) && !hasCrowns(t) && shapeTableOf(t) == nil
}

func (b *builder) addPlacings(ctx context.Context, t *table.Table) error {
	if b.isPrototype {
		return errors.New("a file that is placed cannot list placings itself")
	}
	required := columns{fileName, position[0], position[1]}
	if err := t.RequireFor("placings", required...); err != nil {
		return err
	}
	rows, err := t.Read(ctx, required, withID(t, position[2], turn, tilt, scale, group, owner, transmit, lad, azimuth)...)
	if err != nil {
		return err
	}
	for _, c := range (columns{transmit, lad, azimuth}) {
		if t.Has(c) {
			t.Warnf("%s is ignored; a placing takes turn, tilt and scale, and its matter from its file", c.Name)
		}
	}
	warnOfDegrees(t, rows, sensorSpread)
	warnOfRadians(t, rows, turn)
	p, at := &b.Placings, vectors(rows, position)
	for row, name := range rows.Labels(fileName) {
		if name == "" {
			return rows.Errorf(row, "file has no value")
		}
		prototype, err := b.prototypeOf(ctx, name)
		if err != nil {
			return rows.Errorf(row, "%w", err)
		}
		z, hasZ := given(at.Z, row)
		added := p.Add(prototype, soa.Vec{X: at.X[row], Y: at.Y[row], Z: z}, rotationOf(rows, row))
		if !hasZ {
			b.standing = append(b.standing, standing{added, row, b.reading, rows})
		}
		if size, ok := given(rows.Numbers(scale), row); ok && size <= 0 {
			return rows.Errorf(row, "scale is %g; it must be positive", size)
		} else if ok {
			p.SetScale(added, size)
		}
		b.notePlacing(added, labelOf(rows, group, row), labelOf(rows, objectID, row), labelOf(rows, owner, row))
	}
	return nil
}

func (b *builder) notePlacing(row int, group, id, owner string) {
	b.placings = append(b.placings, placing{group: strings.Clone(group), id: strings.Clone(id)})
	b.placedGroups, b.placedIDs = b.placedGroups || group != "", b.placedIDs || id != ""
	if key := ownerKey(owner); owner != "" {
		if b.owners[key] == 0 {
			b.owners[strings.Clone(key)] = uint32(len(b.owners) + 1)
		}
		b.Placings.SetOwner(row, b.owners[key])
	}
}

func labelOf(rows *table.Rows, c *table.Column, row int) string {
	if labels := rows.Labels(c); labels != nil {
		return labels[row]
	}
	return ""
}

// rotationOf tilts about X, and then turns about Z.
func rotationOf(rows *table.Rows, row int) soa.Rotation {
	tilted, _ := given(rows.Numbers(tilt), row)
	turned, _ := given(rows.Numbers(turn), row)
	return soa.AxisAngle(soa.Vec{X: 1}, tilted).Then(soa.AxisAngle(soa.Vec{Z: 1}, turned))
}

// prototypeOf returns the number of a file that the input at hand names. It reads each once.
func (b *builder) prototypeOf(ctx context.Context, name string) (int, error) {
	path := name
	if _, held := b.Tables[name]; !held {
		if path = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); !filepath.IsAbs(path) {
			path = filepath.Join(b.folder, path)
		}
	}
	if path == standardInput {
		path = "./" + path
	}
	if number, known := b.prototypeNumbers[path]; known {
		return number, nil
	}
	own := newBuilder(Options{YUp: b.YUp, Scale: b.Scale, LOD: b.LOD, NoTrunks: b.NoTrunks, LeafAngles: b.LeafAngles, Source: b.Source})
	own.isPrototype, own.reading = true, path
	err := own.read(ctx, path, func(ctx context.Context, f file) ([]string, error) {
		if f.format.IsRaster() {
			return nil, errors.New("a raster cannot be placed; name it as a scene of its own")
		}
		return own.add(ctx, f)
	})
	if err == nil {
		err = own.plant(func(_, _ float64) float64 { return 0 })
	}
	if err != nil {
		return 0, err
	}
	b.prototypeNumbers[path] = b.addPrototype(own)
	return b.prototypeNumbers[path], nil
}

func (b *builder) addPrototype(own *builder) (number int) {
	b.Warnings = append(b.Warnings, own.Warnings...)
	b.hasMesh, b.hasVoxels, b.hasCity = b.hasMesh || own.hasMesh, b.hasVoxels || own.hasVoxels, b.hasCity || own.hasCity
	b.placedGroups, b.placedIDs = b.placedGroups || own.HasGroups(), b.placedIDs || own.HasIDs()
	b.prototypes, b.Prototypes = append(b.prototypes, own.Scene), append(b.Prototypes, &own.Scene.Scene)
	return len(b.prototypes) - 1
}

// standing is a placing whose table gave no z, and where that lists it.
type standing struct {
	placing, row int
	name         string
	rows         *table.Rows
}

func (b *builder) standPlacings(ground func(x, y float64) float64) error {
	for _, s := range b.standing {
		at := b.Placings.At.At(s.placing)
		if b.Placings.At.Z[s.placing] = ground(at.X, at.Y); math.IsNaN(b.Placings.At.Z[s.placing]) {
			return fmt.Errorf("%s: %w", s.name, s.rows.Errorf(s.row, "the surface raster has no height at %.13g, %.13g; give the placing a z, or leave it out", at.X, at.Y))
		}
	}
	return nil
}
