package scenes

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gazegrid/gazegrid/soa"
)

// Save writes the scene, and eyes.csv and gazes.csv with n rows each,
// into an existing directory. Numbers read back to the same bits.
func (w *World) Save(dir string, n int) error {
	if w.Scene.Placings.Len()+len(w.Scene.SolidVoxels) > 0 {
		return errors.New("a scene of placings or blocks cannot be saved")
	}
	t, e := &w.Scene.Triangles, &w.Scene.Ellipsoids
	header, objects := "x1,y1,z1,x2,y2,z2,x3,y3,z3", flatten(t.A, t.B, t.C)
	if e.Len() > 0 {
		header, objects = "x,y,z,rx,ry,rz,lad", append(flatten(e.Centre, e.Radii), e.LAD)
	}
	var err error
	if len(w.Scene.HeightFields) > 0 {
		err = writeRaster(filepath.Join(dir, w.FileName()), &w.Scene.HeightFields[0])
	} else {
		err = writeCSV(filepath.Join(dir, w.FileName()), header, objects)
	}
	if err != nil {
		return err
	}
	if err := writeCSV(filepath.Join(dir, "eyes.csv"), "x,y,z", flatten(w.Eyes(n).At)); err != nil {
		return err
	}
	gazes := w.Gazes(n)
	return writeCSV(filepath.Join(dir, "gazes.csv"), "x,y,z,dx,dy,dz", flatten(gazes.From, gazes.Dir))
}

// FileName is that of the saved scene.
func (w *World) FileName() string {
	if len(w.Scene.HeightFields) > 0 {
		return "scene.asc"
	}
	return "scene.csv"
}

func flatten(vectors ...soa.Vecs) [][]float64 {
	var flat [][]float64
	for _, v := range vectors {
		flat = append(flat, v.X, v.Y, v.Z)
	}
	return flat
}

func writeCSV(path, header string, table [][]float64) error {
	return writeRows(path, header, ',', len(table[0]), len(table), func(row, col int) float64 { return table[col][row] })
}

func writeRaster(path string, f *soa.HeightField) error {
	header := fmt.Sprintf("ncols %d\nnrows %d\nxllcorner %v\nyllcorner %v\ncellsize %v", f.Cols, f.Rows, f.West, f.North-float64(f.Rows)*f.CellY, f.CellX)
	return writeRows(path, header, ' ', f.Rows, f.Cols, func(row, col int) float64 { return f.Top[row*f.Cols+col] })
}

func writeRows(path, header string, separator byte, rows, cols int, number func(row, col int) float64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file) // keeps its first error for Flush
	_, _ = out.WriteString(header + "\n")
	for row := range rows {
		line := out.AvailableBuffer()
		for col := range cols {
			line = append(strconv.AppendFloat(line, number(row, col), 'g', -1, 64), separator)
		}
		line[len(line)-1] = '\n'
		_, _ = out.Write(line)
	}
	return errors.Join(out.Flush(), file.Close())
}
