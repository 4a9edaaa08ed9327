package scenes

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gazegrid/gazegrid/soa"
)

// Save writes scene.csv, and eyes.csv and gazes.csv with n rows each, into an existing directory.
// Numbers read back to the same bits.
func (w *World) Save(dir string, n int) error {
	t, e := &w.Scene.Triangles, &w.Scene.Ellipsoids
	header, objects := "x1,y1,z1,x2,y2,z2,x3,y3,z3", flatten(t.A, t.B, t.C)
	if e.Len() > 0 {
		header, objects = "x,y,z,rx,ry,rz,lad", append(flatten(e.Centre, e.Radii), e.LAD)
	}
	if err := writeCSV(filepath.Join(dir, "scene.csv"), header, objects); err != nil {
		return err
	}
	if err := writeCSV(filepath.Join(dir, "eyes.csv"), "x,y,z", flatten(w.Eyes(n).At)); err != nil {
		return err
	}
	gazes := w.Gazes(n)
	return writeCSV(filepath.Join(dir, "gazes.csv"), "x,y,z,dx,dy,dz", flatten(gazes.From, gazes.Dir))
}

func flatten(vectors ...soa.Vecs) [][]float64 {
	var flat [][]float64
	for _, v := range vectors {
		flat = append(flat, v.X, v.Y, v.Z)
	}
	return flat
}

func writeCSV(path, header string, table [][]float64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file) // keeps its first error for Flush
	_, _ = out.WriteString(header + "\n")
	for row := range table[0] {
		line := out.AvailableBuffer()
		for _, column := range table {
			line = append(strconv.AppendFloat(line, column[row], 'g', -1, 64), ',')
		}
		line[len(line)-1] = '\n'
		_, _ = out.Write(line)
	}
	return errors.Join(out.Flush(), file.Close())
}
