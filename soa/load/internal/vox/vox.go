// Package vox reads the voxel files of AMAPVox.
package vox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Scan is a block of plant area densities.
type Scan struct {
	*soa.VoxelBlock
	Underground int // how many voxels lie wholly below the ground, by their ground_distance
}

// Read returns a file's scan. Leaves, if set, takes the place of the file's leaf angles.
// Voxels that are NaN or not listed are empty, and the warnings count them.
func Read(ctx context.Context, content string, leaves *soa.LeafAngles) (_ *Scan, warnings []string, err error) {
	lines := text.Lines{Rest: text.Decode(content)}
	head, names, err := readHeader(&lines)
	if err != nil {
		return nil, nil, err
	}
	b := body{names: names, groundDistance: slices.Index(names, "ground_distance")}
	if b.places, warnings, err = findColumns(names); err != nil {
		return nil, nil, lines.Errorf("%w", err)
	}
	if b.VoxelBlock, err = head.block(len(content)); err != nil {
		return nil, nil, err
	}
	if leaves != nil {
		b.Leaves = *leaves
	} else if b.Leaves, err = head.leafAngles(); err != nil {
		return nil, nil, err
	}
	if err := b.read(ctx, &lines); err != nil {
		return nil, nil, err
	}
	if b.unknown > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of %d voxels are NaN, and are taken as empty", b.unknown, b.Len()))
	}
	if b.rows < b.Len() {
		warnings = append(warnings, fmt.Sprintf("%d of %d voxels are not listed, and are taken as empty", b.Len()-b.rows, b.Len()))
	}
	return &b.Scan, warnings, nil
}

// body is the rows being read.
type body struct {
	Scan
	groundDistance int // its place, or -1
	names          []string
	places         [4]int // of i, j, k and the density
	listed         []bool
	rows, unknown  int
}

func (b *body) read(ctx context.Context, lines *text.Lines) error {
	b.LAD, b.listed = make([]float64, b.Len()), make([]bool, b.Len())
	var cells []string
	for lines.Rest != "" {
		if lines.Number%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		line, _ := lines.Next()
		cells = cells[:0]
		for word, rest := text.Word(line); word != ""; word, rest = text.Word(rest) {
			cells = append(cells, word)
		}
		if len(cells) == 0 || cells[0][0] == '#' {
			continue
		}
		if err := b.readRow(cells); err != nil {
			return lines.Errorf("%w", err)
		}
	}
	if b.rows == 0 {
		return errors.New("the file lists no voxels")
	}
	return nil
}

func (b *body) readRow(cells []string) error {
	if len(cells) != len(b.names) {
		return fmt.Errorf("the header has %d columns and this row has %d", len(b.names), len(cells))
	}
	voxel, step := 0, 1
	for axis, count := range [3]int{b.NX, b.NY, b.NZ} {
		cell := cells[b.places[axis]]
		index, err := strconv.Atoi(cell)
		if err != nil || index < 0 || index >= count {
			return fmt.Errorf("%s is %s; it must be from 0 to %d", b.names[b.places[axis]], text.Quote(cell), count-1)
		}
		voxel, step = voxel+index*step, step*count
	}
	cell := cells[b.places[3]]
	switch density, ok := text.LocalNumber(cell); {
	case b.listed[voxel]:
		return errors.New("the voxel is listed twice")
	case ok && density >= 0:
		b.LAD[voxel] = density
	case text.IsNaN(cell):
		b.unknown++
	default:
		return fmt.Errorf("%s is %s; it must be NaN, or finite and not negative", b.names[b.places[3]], text.Quote(cell))
	}
	if b.groundDistance >= 0 {
		if height, ok := text.LocalNumber(cells[b.groundDistance]); ok && height < -b.Cell.Z {
			b.Underground++
		}
	}
	b.listed[voxel] = true
	b.rows++
	return nil
}
