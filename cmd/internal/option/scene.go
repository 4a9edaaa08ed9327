package option

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load"
)

// Scene says how files become a world.
type Scene struct {
	Box      Numbers `placeholder:"X0,Y0,Z0,X1,Y1,Z1" help:"The box. With X0,Y0,X1,Y1 its height is fitted. Default: all of the scene."`
	Walls    Walls   `placeholder:"X,Y[,Z]" help:"absorptive (the default), reflective or periodic; or a, r, p."`
	Slope    Numbers `placeholder:"GX,GY" help:"The rise of the floor per unit of x and of y."`
	Mesh     Mesh    `embed:""`
	NoTrunks bool    `help:"Trees are crowns only."`
	Leaves   Leaves  `embed:""`

	Terrain             []string   `sep:"none" placeholder:"FILE" help:"A raster as smooth ground, in place of flat-topped columns. It can be the whole scene. May be repeated."`
	SurfacesAboveGround bool       `help:"The heights of the other rasters count from the terrain, or from the first raster."`
	VoxelsAboveGround   bool       `help:"Each column of voxels is lifted onto the ground."`
	Tolerance           *float64   `placeholder:"LENGTH" help:"How near a surface an eye must be to count as on it. Default: a millionth of the box."`
	LengthUnit          LengthUnit `placeholder:"UNIT" help:"The scene's unit of length: m, ft, us-ft, or its length in metres. Default: that of the rasters, or m."`
}

// Check reports what is wrong with the options.
func (s *Scene) Check() error {
	switch {
	case s.Slope != nil && len(s.Slope) != 2:
		return errors.New("--slope takes two numbers, as in --slope 0,0.1")
	case s.Tolerance != nil && !isPositive(*s.Tolerance):
		return errors.New("--tolerance must be positive")
	}
	return errors.Join(checkBox(s.Box), s.Mesh.Check(), s.Leaves.check())
}

func checkBox(box Numbers) error {
	switch {
	case box != nil && len(box) != 4 && len(box) != 6:
		return fmt.Errorf("--box takes x0,y0,x1,y1 or x0,y0,z0,x1,y1,z1, not %d numbers", len(box))
	case !box.ascends():
		return errors.New("--box is empty: give the low corner, then the high one")
	}
	return nil
}

// CheckWith is [Scene.Check] for a command that needs something to look at.
func (s *Scene) CheckWith(files []string) error {
	if len(files)+len(s.Terrain) == 0 {
		return errors.New("name the files of a scene, or give --terrain FILE")
	}
	return s.Check()
}

// ForLoad returns the options as the loader takes them.
func (s *Scene) ForLoad() load.Options {
	opts := s.Mesh.ForLoad()
	opts.NoTrunks, opts.Plot.Bounds, opts.LeafAngles = s.NoTrunks, s.Box, s.Leaves.LeafAngles.chosen
	opts.Terrain, opts.SurfacesAboveGround, opts.VoxelsAboveGround = s.Terrain, s.SurfacesAboveGround, s.VoxelsAboveGround
	opts.LengthUnit = float64(s.LengthUnit)
	copy(opts.Plot.Walls[:], s.Walls)
	if s.Slope != nil {
		opts.Plot.SlopeX, opts.Plot.SlopeY = s.Slope[0], s.Slope[1]
	}
	opts.Canopy = load.Canopy{Top: s.Leaves.CrownTop, Base: s.Leaves.CrownBase, AboveGround: s.Leaves.CrownsAboveGround}
	if s.Leaves.LAD != nil {
		opts.Canopy.LAD = *s.Leaves.LAD
	}
	return opts
}

// Mesh undoes the way that meshes were saved.
type Mesh struct {
	Up    string  `default:"z" placeholder:"AXIS" help:"The axis that is up in meshes: y, or z by default."`
	Scale float64 `default:"1" help:"Multiplies the coordinates of meshes."`
	LOD   string  `name:"lod" placeholder:"LEVEL" help:"The level of detail to take from CityJSON, such as 2 or 1.3. Default: the finest."`
}

// Check reports what is wrong with the options.
func (m *Mesh) Check() error {
	switch {
	case !strings.EqualFold(m.Up, "y") && !strings.EqualFold(m.Up, "z"):
		return fmt.Errorf("--up must be y or z, not %q", m.Up)
	case !isPositive(m.Scale):
		return errors.New("--scale must be positive")
	}
	return nil
}

// ForLoad returns the options as the loader takes them.
func (m *Mesh) ForLoad() load.Options {
	return load.Options{YUp: strings.EqualFold(m.Up, "y"), Scale: m.Scale, LOD: m.LOD}
}

// Leaves describes the leaves that come as rasters.
type Leaves struct {
	CrownTop          string     `placeholder:"FILE" help:"A raster of the tops of leaf-filled crowns over the surface, with 0 for none."`
	CrownBase         string     `placeholder:"FILE" help:"A raster of their bases. Default: a quarter of each tree's height."`
	CrownsAboveGround bool       `help:"Their heights are above the surface, not absolute."`
	LAD               *float64   `name:"lad" placeholder:"D" help:"Their leaf area density. Default: 0.5."`
	LeafAngles        LeafAngles `placeholder:"KIND" help:"For voxels, in place of their own: spherical, horizontal, vertical, uniform, planophile, erectophile, plagiophile or extremophile."`
}

func (l *Leaves) check() error {
	switch {
	case l.CrownTop == "" && (l.CrownBase != "" || l.CrownsAboveGround || l.LAD != nil):
		return errors.New("--crown-base, --crowns-above-ground and --lad go with --crown-top")
	case l.LAD != nil && !isPositive(*l.LAD):
		return errors.New("--lad must be positive")
	}
	return nil
}
