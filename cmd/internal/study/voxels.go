package study

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/lidar"
)

// Voxels are what some scans show.
type Voxels struct {
	*lidar.Voxels
	CoordinateSystem *load.CoordinateSystem // of the first scan that states one
	Returns          int64
}

// Rows lists the voxels from the lowest layer up, x fastest.
func (v *Voxels) Rows() Rows {
	side := func(name string, length float64) Column {
		return Column{Name: name, Digits: Exact, Number: func(int) float64 { return length }}
	}
	return Rows{Len: v.Len(), Total: v.Len(), Columns: append(Points("", Length, v.Centre),
		Column{Name: "lad", Digits: Share, Number: v.Density},
		Numbers("pulses", Share, v.Pulses),
		Column{Name: "ground", Digits: Length, Number: v.Ground},
		side("cell_x", v.Cell.X), side("cell_y", v.Cell.Y), side("cell_z", v.Cell.Z))}
}

// Centre returns that of a voxel.
func (v *Voxels) Centre(voxel int) soa.Vec {
	along := func(low, side float64, index int) float64 { return low + float64(side*(float64(index)+0.5)) }
	return soa.Vec{X: along(v.Low.X, v.Cell.X, voxel%v.NX), Y: along(v.Low.Y, v.Cell.Y, voxel/v.NX%v.NY), Z: along(v.Low.Z, v.Cell.Z, voxel/v.NX/v.NY)}
}

// Density returns that of a voxel, or NaN if no pulse entered it.
func (v *Voxels) Density(voxel int) float64 {
	if v.Pulses[voxel] == 0 {
		return math.NaN()
	}
	return v.LAD[voxel]
}

// Ground returns the height of the terrain in a voxel's column, or NaN if there is none.
func (v *Voxels) Ground(voxel int) float64 {
	if v.Terrain == nil {
		return math.NaN()
	}
	return v.Terrain.Top[(v.NY-1-voxel/v.NX%v.NY)*v.NX+voxel%v.NX]
}
