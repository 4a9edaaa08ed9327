// Package soa holds the objects of a scene as columns: a struct of arrays.
//
// A [Scene] has one table per [Shape]. Fill a table row by row with its Add method, or hand over
// whole columns by assigning them:
//
//	var scene soa.Scene
//	leaf := scene.Discs.Add(centre, normal, 0.1)
//	scene.Discs.SetTransmit(leaf, 0.05)
//	scene.Triangles.A = soa.Vecs{X: ax, Y: ay, Z: az}
//
// By task:
//
//   - Meshes and single leaves? [Triangles] and [Discs].
//   - Trees? [Crowns], and [Cones] for their trunks.
//   - Balls, bushes and pillars? [Ellipsoids] and [Cones].
//   - Bodies and crates? [Capsules] and [Boxes].
//   - Many copies of one tree? [Placings].
//   - A block world? [SolidVoxels].
//   - A city or a terrain? A [HeightField].
//   - Leaves from a laser scan? A [VoxelBlock].
//   - The points of that scan? [Returns].
//   - What leaves and walls reflect? [Optics].
//   - Glass, foliage, or layers that some gazes pass through? [Matter].
//
// An object is known by its shape and its row. Objects are opaque unless their [Matter] says
// otherwise. Package load reads scenes from files, and package traverse looks through them.
package soa

import "fmt"

// Scene is a set of objects. The zero value is an empty scene.
type Scene struct {
	Triangles  Triangles
	Discs      Discs
	Ellipsoids Ellipsoids
	Cones      Cones
	Crowns     Crowns
	Capsules   Capsules
	Boxes      Boxes

	HeightFields []HeightField
	VoxelBlocks  []VoxelBlock
	SolidVoxels  []SolidVoxels

	// Placings are copies of the Prototypes, which have no placings of their own.
	Placings   Placings
	Prototypes []*Scene
}

// Len returns the number of objects of all shapes. Each cell of a raster counts as one, and so does
// each placing.
func (s *Scene) Len() int {
	n := s.Triangles.Len() + s.Discs.Len() + s.Ellipsoids.Len() + s.Cones.Len() + s.Crowns.Len() +
		s.Capsules.Len() + s.Boxes.Len() + s.Placings.Len()
	for i := range s.HeightFields {
		n += s.HeightFields[i].Len()
	}
	for i := range s.VoxelBlocks {
		n += s.VoxelBlocks[i].Len()
	}
	for i := range s.SolidVoxels {
		n += s.SolidVoxels[i].Len()
	}
	return n
}

// Shape names one kind of object. The zero value names none.
type Shape uint8

// The shapes, in the order that breaks a tie between objects at one distance.
const (
	Triangle Shape = iota + 1
	Disc
	Ellipsoid
	Cone
	Crown
	Column  // a cell of a height field
	Canopy  // the leaves over one
	Voxel   // a cell of a voxel block
	Terrain // a cell of a smooth height field
	Capsule
	Box
	Block // a cell of solid voxels
)

var shapeNames = [...]string{
	"none", "triangle", "disc", "ellipsoid", "cone", "crown", "column", "canopy", "voxel", "terrain", "capsule", "box", "block",
}

// Shapes lists them all. They are numbered from 1, without gaps.
func Shapes() []Shape {
	return []Shape{Triangle, Disc, Ellipsoid, Cone, Crown, Column, Canopy, Voxel, Terrain, Capsule, Box, Block}
}

// String returns the shape's name in lower case.
func (s Shape) String() string {
	if int(s) >= len(shapeNames) {
		return fmt.Sprintf("Shape(%d)", s)
	}
	return shapeNames[s]
}
