package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

type voxelizeCommand struct {
	Files []string `arg:"" name:"scan" help:"LAS files, which may be gzipped, or tables with x,y,z. - is standard input."`

	Scans option.Scans `embed:"" group:"Voxels"`
	Job   jobFlags     `embed:"" group:"Output" set:"outputs=the voxels as a .vox or a .csv, or the terrain as a .tif or an .asc"`
}

// Validate is called by kong.
func (c *voxelizeCommand) Validate() error {
	return errors.Join(c.Scans.Check(len(c.Files)), c.Job.takes(kindVox, kindCSV, kindTIFF, kindASC))
}

// Run is called by kong.
func (c *voxelizeCommand) Run(ctx context.Context, con console) error {
	return runJob(con, c.Job, append(slices.Clone(c.Files), c.Scans.Trajectory), func(j *job) error {
		v, err := j.Voxelize(ctx, c.Files, &c.Scans)
		if err != nil {
			return err
		}
		j.Stats.Objects, j.summary = v.Len(), describeVoxels(v)
		if err := j.writeTerrain(v); err != nil {
			return err
		}
		if j.pictures != nil {
			if err := writeVox(ctx, io.MultiWriter(j.pictures...), v); err != nil {
				return err
			}
		}
		return j.tableSink(ctx)(v.Rows())
	})
}

func describeVoxels(v *study.Voxels) string {
	const few = 5 // pulses
	area, seen, doubtful := 0.0, 0, 0
	covered := make([]bool, v.NX*v.NY)
	for voxel, pulses := range v.Pulses {
		if pulses > 0 {
			area, seen, covered[voxel%len(covered)] = area+v.LAD[voxel]*v.Cell.Z, seen+1, true
		}
		if pulses > 0 && pulses < few {
			doubtful++
		}
	}
	columns := len(slices.DeleteFunc(covered, func(is bool) bool { return !is }))
	return fmt.Sprintf("pulses entered %s of %d by %d by %d, and %.0f%% of those had fewer than %d; the leaf area index is %.3g",
		study.Counted(seen, "voxel"), v.NX, v.NY, v.NZ, 100*float64(doubtful)/float64(seen), few, area/float64(columns))
}

func (j *job) writeTerrain(v *study.Voxels) error {
	t := v.Terrain
	if j.rasters == nil {
		return nil
	} else if t == nil {
		return errors.New(j.rasters[0].path + " is for the terrain, and no point in the box is classed as ground; classify the scan first, with PDAL or lidR")
	}
	cells := traverse.Map{West: t.West, North: t.North, Step: t.CellX, StepY: t.CellY, Cols: t.Cols, Rows: t.Rows}
	rasters, err := j.beginRasters(cells, []string{"ground"}, v.CoordinateSystem)
	for _, raster := range rasters {
		err = errors.Join(err, raster.Add([][]float64{t.Top}))
	}
	return err
}

// writeVox writes AMAPVox's format, in its order of rows.
func writeVox(ctx context.Context, to io.Writer, v *study.Voxels) error {
	w := bufio.NewWriter(to)
	exact := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	triple := func(t soa.Vec) string { return "(" + exact(t.X) + ", " + exact(t.Y) + ", " + exact(t.Z) + ")" }
	along := func(low, side float64, count int) float64 { return low + float64(side*float64(count)) }
	high := soa.Vec{X: along(v.Low.X, v.Cell.X, v.NX), Y: along(v.Low.Y, v.Cell.Y, v.NY), Z: along(v.Low.Z, v.Cell.Z, v.NZ)}
	fmt.Fprintf(w, "VOXEL SPACE\n#min_corner:%s\n#max_corner:%s\n#split:(%d, %d, %d)\n#res:%s\n#lad_type:Spherical\ni j k PadBVTotal nbSampling",
		triple(v.Low), triple(high), v.NX, v.NY, v.NZ, triple(v.Cell))
	if v.Terrain != nil {
		fmt.Fprint(w, " ground_distance")
	}
	var line []byte
	for column := 0; column < v.NX*v.NY && ctx.Err() == nil; column++ {
		i, j := column/v.NY, column%v.NY
		for k := range v.NZ {
			voxel := (k*v.NY+j)*v.NX + i
			line = append(line[:0], '\n')
			for _, index := range [...]int{i, j, k} {
				line = append(strconv.AppendInt(line, int64(index), 10), ' ')
			}
			line = append(strconv.AppendFloat(line, v.Density(voxel), 'g', study.Share, 64), ' ')
			line = strconv.AppendFloat(line, v.Pulses[voxel], 'g', study.Share, 64)
			if height := v.Centre(voxel).Z - v.Ground(voxel); !math.IsNaN(height) {
				line = strconv.AppendFloat(append(line, ' '), height, 'g', 6, 64)
			}
			if _, err := w.Write(line); err != nil {
				return err
			}
		}
	}
	fmt.Fprintln(w)
	return errors.Join(ctx.Err(), w.Flush())
}
