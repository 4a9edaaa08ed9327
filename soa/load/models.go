package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/cityjson"
	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/gltf"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
)

// readModel adds CityJSON or glTF. Their own rules say which way is up.
func (b *builder) readModel(ctx context.Context, f file) (warnings []string, err error) {
	var m *mesh.Model
	size := int64(len(f.content))
	if f.format == format.CityJSON {
		b.hasCity = true
		m, err = cityjson.Read(ctx, f.content, b.LOD)
	} else {
		m, err = gltf.Read(ctx, f.content, func(name string) (string, error) {
			content, err := b.readBeside(ctx, f, name)
			size += int64(len(content))
			return content, err
		})
	}
	if err != nil {
		return nil, err
	}
	system := crs.OfCode(m.Code)
	if err := b.stretch(m, system); err != nil {
		return nil, err
	}
	const freeCorners = 1 << 24
	if err := m.Settle(!b.isPrototype, int(min(freeCorners+4*size, math.MaxInt))); err != nil {
		return nil, err
	} else if m.Faces()+len(m.Copies) == 0 {
		return nil, errors.New("the file has no faces")
	}
	if m.Code != 0 && b.Scale == 1 && !b.isPrototype {
		if err := b.locateModel(f, m, system); err != nil {
			return nil, err
		}
	}
	if warnings, err = b.addFaces(ctx, &m.Mesh); err == nil {
		err = b.addCopies(ctx, m)
	}
	return append(m.Warnings, warnings...), err
}

// readBeside reads a file that a model names. No link may lead out of the model's folder.
func (b *builder) readBeside(ctx context.Context, model file, name string) (string, error) {
	if model.path == standardInput {
		return "", errors.New("standard input has no folder; name the file, or export one .glb")
	}
	if folder, err := os.OpenRoot(model.folder()); err == nil {
		defer folder.Close()
		if info, err := folder.Stat(name); err != nil && !errors.Is(err, os.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
			return "", errors.New("a model may only name plain files under its own folder")
		}
	}
	file, err := opener(b.Open).file(model.folder() + string(filepath.Separator) + filepath.FromSlash(name))
	if err != nil {
		return "", err
	}
	defer file.Close()
	return drain(ctx, file, 0)
}

// stretch applies the scale, and puts heights into the unit of x and y.
func (b *builder) stretch(m *mesh.Model, system crs.System) error {
	t := mesh.Transform{{X: b.Scale}, {Y: b.Scale}, {Z: b.Scale}}
	if system.SideUnit != 0 && system.HeightUnit != 0 {
		t[2].Z *= system.HeightUnit / system.SideUnit
	}
	for i := range m.Copies {
		m.Copies[i].Transform = t.After(m.Copies[i].Transform)
	}
	return m.Move(t.Apply)
}

func (b *builder) locateModel(f file, m *mesh.Model, system crs.System) error {
	var at soa.Vec
	if m.Faces() > 0 {
		low, high := m.Bounds()
		at = soa.Vec{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
	} else {
		at = m.Copies[0].Transform[3]
	}
	advice := func(target string) string {
		return fmt.Sprintf("cjio %q crs_reproject %s save metres.city.json", f.path, strings.TrimPrefix(target, "EPSG:"))
	}
	place, known := system.Locate(at.X, at.Y)
	switch {
	case system.Degrees:
		return fmt.Errorf("the model is in %s, which is no flat map; project it to one, such as its UTM zone, with: %s", system.Name, advice("CODE"))
	case known && math.Abs(math.Log(place.Stretch)) > grossStretch:
		return fmt.Errorf("the model is in %s, whose lengths here are %.2f times the true ones; project it with: %s",
			system.Name, place.Stretch, advice(utmZone(place.Longitude, place.Latitude)))
	}
	b.CoordinateSystem, b.Source.LengthUnit = cmp.Or(b.CoordinateSystem, systemOfCode(system.Code)), cmp.Or(b.Source.LengthUnit, system.SideUnit)
	return b.locate(f, system, at.X, at.Y, advice)
}

// addCopies makes placings of those that are left.
func (b *builder) addCopies(ctx context.Context, m *mesh.Model) error {
	numbers := map[int]int{}
	for _, c := range m.Copies {
		number, known := numbers[c.Prototype]
		if !known {
			own := newBuilder(Options{})
			if _, err := own.addFaces(ctx, m.Prototypes[c.Prototype]); err != nil {
				return err
			}
			number = b.addPrototype(own)
			numbers[c.Prototype] = number
		}
		scale, rotation, _ := c.Similar()
		row := b.Placings.Add(number, c.Transform[3], rotation)
		b.Placings.SetScale(row, scale)
		b.notePlacing(row, c.Group, "", "")
		b.placings[row].material = c.Material
	}
	return nil
}
