package scenes

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// Sizes of the files that [SaveJobs] writes, in metres.
const (
	ScanSide   = 60
	ScanHeight = 30
	CropSide   = 10
)

// SaveJobs writes the files of the jobs that people really run, into an existing directory. The surface's
// corner is moved to the origin and its cells are made 1 m wide. Shrink divides the numbers of leaves and branches.
func SaveJobs(dir string, surface soa.HeightField, shrink int, seed uint64) error {
	rng, in := rand.New(rand.NewPCG(seed, 0)), func(name string) string { return filepath.Join(dir, name) }
	surface.West, surface.North, surface.CellX, surface.CellY = 0, float64(surface.Rows), 1, 1
	var eyes soa.Vecs
	for i, top := range surface.Top {
		eyes.Add(soa.Vec{X: float64(i%surface.Cols) + 0.5, Y: surface.North - float64(i/surface.Cols) - 0.5, Z: top + 1.1})
	}
	errs := []error{
		writeRaster(in("city.asc"), &surface), writeCSV(in("city-eyes.csv"), "x,y,z", flatten(eyes)),
		saveTrees(in, rng, &surface), saveScan(in, rng), saveCrop(in, rng, shrink),
	}
	for i := range 16 {
		tile := window(&surface, i%4*surface.Cols/4, i/4*surface.Rows/4, (i%4+1)*surface.Cols/4, (i/4+1)*surface.Rows/4)
		errs = append(errs, writeRaster(in(fmt.Sprintf("tile%d.asc", i)), &tile))
	}
	return errors.Join(errs...)
}

func window(f *soa.HeightField, left, top, right, bottom int) soa.HeightField {
	part := soa.HeightField{West: float64(left), North: f.North - float64(top), CellX: 1, CellY: 1, Cols: right - left, Rows: bottom - top}
	for row := top; row < bottom; row++ {
		part.Top = append(part.Top, f.Top[row*f.Cols:][left:right]...)
	}
	return part
}

// saveTrees writes the same round crowns, over a tenth of the area, as a table and as rasters of two cell sizes.
func saveTrees(in func(string) string, rng *rand.Rand, surface *soa.HeightField) error {
	const radius = 4
	table := make([][]float64, 5)
	for range surface.Len()/500 + 1 {
		for k, value := range []float64{between(rng, 0, surface.East()), between(rng, 0, surface.North), between(rng, 8, 18), 3, radius} {
			table[k] = append(table[k], value)
		}
	}
	errs := []error{writeCSV(in("trees.csv"), "x,y,h_m,hbase_m,crown_radius", table)}
	for name, cell := range map[string]float64{"crowns.asc": 1, "crowns-coarse.asc": 1.25} {
		f := soa.HeightField{North: surface.North, CellX: cell, CellY: cell, Cols: int(surface.East() / cell), Rows: int(surface.North / cell)}
		f.Top = make([]float64, f.Len())
		for i := range f.Top {
			x, y := cell*(float64(i%f.Cols)+0.5), f.North-cell*(float64(i/f.Cols)+0.5)
			for tree, height := range table[2] {
				if dx, dy := x-table[0][tree], y-table[1][tree]; dx*dx+dy*dy < radius*radius {
					f.Top[i] = max(f.Top[i], height-(dx*dx+dy*dy)/radius)
				}
			}
		}
		errs = append(errs, writeRaster(in(name), &f))
	}
	return errors.Join(errs...)
}

// saveScan writes clumped leaf densities with a leaf area index of about 4, eyes among them, and a hill to stand them on.
func saveScan(in func(string) string, rng *rand.Rand) error {
	header := fmt.Sprintf("VOXEL SPACE\n#min_corner: 0 0 0\n#max_corner: %[1]d %[1]d %[2]d\n#split: %[1]d %[1]d %[2]d\ni j k PadBVTotal", ScanSide, ScanHeight)
	err := writeRows(in("scan.vox"), header, ' ', ScanSide*ScanSide*ScanHeight, 4, func(row, col int) float64 {
		cell := [3]float64{float64(row % ScanSide), float64(row / ScanSide % ScanSide), float64(row / ScanSide / ScanSide)}
		if col < 3 {
			return cell[col]
		}
		return max(math.Sin(cell[0]/2)*math.Sin(cell[1]/2.3)+math.Sin(cell[2]/ScanHeight*math.Pi)-0.6, 0) * rng.Float64()
	})
	hill := soa.HeightField{North: ScanSide, CellX: 1, CellY: 1, Cols: ScanSide, Rows: ScanSide}
	for i := range hill.Len() {
		hill.Top = append(hill.Top, 4*math.Sin(float64(i%ScanSide)/15)+float64(i/ScanSide)/10)
	}
	return errors.Join(err, writeRaster(in("hill.asc"), &hill), saveEyes(in("scan-eyes.csv"), rng, ScanSide*ScanSide*4, ScanSide, ScanHeight))
}

func saveEyes(path string, rng *rand.Rand, n int, side, height float64) error {
	var eyes soa.Vecs
	for range n {
		eyes.Add(soa.Vec{X: between(rng, 0, side), Y: between(rng, 0, side), Z: between(rng, 0, height)})
	}
	return writeCSV(path, "x,y,z", flatten(eyes))
}

// saveCrop writes 100,000 leaves with a leaf area index of 3, opaque and partly clear, and 20,000 branches 3 m long.
func saveCrop(in func(string) string, rng *rand.Rand, shrink int) error {
	const triangle = "x1,y1,z1,x2,y2,z2,x3,y3,z3"
	var leaves soa.Triangles
	var branches soa.Cones
	var shares []float64
	centre := func(low, high float64) vec.V {
		return vec.New(between(rng, 0, CropSide), between(rng, 0, CropSide), between(rng, low, high))
	}
	n := max(100_000/shrink, 10)
	for range n {
		at, u := centre(0.3, 2), vec.OnSphere(rng)
		v, leg := u.Cross(vec.OnSphere(rng)).Unit(), math.Sqrt(2*3*CropSide*CropSide/float64(n))
		leaves.Add(at.Vec(), at.Plus(u.Times(leg)).Vec(), at.Plus(v.Times(leg)).Vec())
		shares = append(shares, 0.3)
	}
	for range n / 5 {
		at, half := centre(2, 8), vec.OnSphere(rng).Times(1.5)
		branches.AddCylinder(at.Minus(half).Vec(), at.Plus(half).Vec(), 0.002)
	}
	corners := flatten(leaves.A, leaves.B, leaves.C)
	return errors.Join(writeCSV(in("leaves.csv"), triangle, corners), writeCSV(in("clear.csv"), triangle+",transmit", append(corners, shares)),
		writeCSV(in("branches.csv"), "x1,y1,z1,x2,y2,z2,r", append(flatten(branches.Base, branches.Tip), branches.BaseRadius)),
		saveEyes(in("crop-eyes.csv"), rng, 40_000/shrink+1, CropSide, 2))
}
