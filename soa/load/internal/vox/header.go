package vox

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// header is the #key:value pairs, with keys in lower case. Old files have several on a line.
type header map[string]setting

type setting struct {
	value string
	line  int
}

// readHeader also returns the names of the columns.
func readHeader(lines *text.Lines) (header, []string, error) {
	if strings.TrimSpace(lines.Rest) == "" {
		return nil, nil, errors.New("the file is empty")
	}
	h := header{}
	for lines.Rest != "" {
		line, _ := lines.Next()
		switch line = strings.TrimSpace(line); {
		case line == "" || strings.EqualFold(line, "VOXEL SPACE"):
		case line[0] != '#':
			return h, strings.Fields(strings.ReplaceAll(line, `"`, "")), nil
		default:
			for pair := range strings.SplitSeq(line[1:], "#") {
				key, value, _ := strings.Cut(pair, ":")
				h[strings.ToLower(strings.TrimSpace(key))] = setting{strings.TrimSpace(value), lines.Number}
			}
		}
	}
	return nil, nil, errors.New("the file ends before the names of its columns")
}

// triple reads "(1, 2, 3)", in any brackets, or "1 2 3". One number stands for all three.
func (h header) triple(key string) ([3]float64, error) {
	s, ok := h[key]
	if !ok {
		return [3]float64{}, fmt.Errorf("the header lacks #%s", key)
	}
	values, _ := text.Numbers(strings.FieldsFunc(s.value, func(r rune) bool { return strings.ContainsRune("()[]{},; \t", r) }))
	switch {
	case len(values) == 3:
		return [3]float64(values), nil
	case len(values) == 1 && key == "res":
		return [3]float64{values[0], values[0], values[0]}, nil
	}
	return [3]float64{}, text.ErrorAt(s.line, "#%s is %s; it must be three numbers", key, text.Quote(s.value))
}

// block returns a block without densities, if a file of so many bytes could describe it.
func (h header) block(bytes int) (*soa.VoxelBlock, error) {
	low, errLow := h.triple("min_corner")
	high, errHigh := h.triple("max_corner")
	split, errSplit := h.triple("split")
	res, errRes := h.triple("res")
	for _, err := range []error{errLow, errHigh, errSplit} {
		if err != nil {
			return nil, err
		}
	}
	if _, given := h["res"]; given && errRes != nil {
		return nil, errRes
	}
	var cell [3]float64
	for axis, count := range split {
		cell[axis] = (high[axis] - low[axis]) / count
		switch mismatch := math.Abs(res[axis] - cell[axis]); {
		case count < 1 || count != math.Trunc(count):
			return nil, text.ErrorAt(h["split"].line, "#split has %g; it must be whole numbers from 1", count)
		case !(cell[axis] > 0) || math.IsInf(cell[axis], 0):
			return nil, text.ErrorAt(h["max_corner"].line, "#max_corner must be above #min_corner along %c", "xyz"[axis])
		case errRes != nil || mismatch <= 1e-4*cell[axis]: // the corners have more digits
		case mismatch*count < 2*res[axis]: // AMAPVox's crop and Helios leave the corner up to a voxel and a half off
			cell[axis] = res[axis]
		default:
			return nil, text.ErrorAt(h["res"].line, "%g voxels of %g do not span the corners along %c", count, res[axis], "xyz"[axis])
		}
	}
	const sparsest = 16 // voxels per byte, since empty ones may be left out
	if err := raster.CheckSize(split[0]*split[1]*split[2], bytes, sparsest); err != nil {
		return nil, text.ErrorAt(h["split"].line, "%w", err)
	}
	return &soa.VoxelBlock{
		Low: soa.Vec{X: low[0], Y: low[1], Z: low[2]}, Cell: soa.Vec{X: cell[0], Y: cell[1], Z: cell[2]},
		NX: int(split[0]), NY: int(split[1]), NZ: int(split[2]),
	}, nil
}

// ladTypes are the values of lad_type that can be read. The first is the default.
var ladTypes = []soa.LeafAngles{
	soa.Spherical, soa.Horizontal, soa.Vertical, soa.Uniform, soa.Planophile, soa.Erectophile, soa.Plagiophile, soa.Extremophile,
}

func (h header) leafAngles() (soa.LeafAngles, error) {
	s, given := h["lad_type"]
	for _, angles := range ladTypes {
		if !given || strings.EqualFold(s.value, angles.String()) {
			return angles, nil
		}
	}
	return 0, text.ErrorAt(s.line, "the leaf angles %s are not known; choose others, such as spherical", text.Quote(s.value))
}
