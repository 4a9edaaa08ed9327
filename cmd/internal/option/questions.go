package option

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Map says where the eyes of a map are.
type Map struct {
	Step   *float64 `name:"map" xor:"eyes" placeholder:"STEP" help:"An eye at the centre of each square cell of this size."`
	Extent Numbers  `placeholder:"X0,Y0,X1,Y1" help:"The area of the map. Default: the box, or the surface if no box is given."`
	Height *float64 `placeholder:"H" help:"The height of the map above the ground. Default: 0. With --eyes, the table's z counts from there, and may be left out."`
	Level  bool     `help:"The map's eyes face straight up, and not along the normal of the ground."`
	OnTop  bool     `help:"The map follows the highest opaque surface, such as the roofs of a mesh, and not only rasters."`
}

// Above returns the height, or zero.
func (m *Map) Above() float64 { return *cmp.Or(m.Height, new(0.0)) }

// Check reports what is wrong with the options.
func (m *Map) Check() error {
	switch {
	case m.Step != nil && !isPositive(*m.Step):
		return errors.New("--map must be positive")
	case m.Extent != nil && (len(m.Extent) != 4 || !m.Extent.ascends()):
		return errors.New("--extent takes x0,y0,x1,y1: the low corner, then the high one")
	}
	return CheckHeight(m.Height)
}

// CheckHeight reports what is wrong with a height above the ground, which may be nil.
func CheckHeight(height *float64) error {
	if height != nil && *height != 0 && !isPositive(*height) {
		return errors.New("--height must be 0 or more")
	}
	return nil
}

// Cast says what is listed for each gaze.
type Cast struct {
	Hits     bool `help:"List everything that each gaze meets, in place of where it ends."`
	Normals  bool `help:"Add nx,ny,nz: the unit normal of what is met, facing the gaze."`
	Incident bool `help:"Add incident: the share of light that is left at the end, before whatever blocks the gaze."`
	Bounces  int  `placeholder:"N" help:"Mirror each gaze off what blocks it, up to this many times, with a row for each part."`
	Lines    bool `help:"The table has x1,y1,z1,x2,y2,z2. List the transmittance between the two points, which may lie on surfaces."`
}

// Check reports what is wrong with the options.
func (c *Cast) Check() error {
	const mostBounces = 10_000
	switch {
	case c.Bounces < 0 || c.Bounces > mostBounces:
		return fmt.Errorf("--bounces must be from 0 to %d", mostBounces)
	case c.Lines && *c != Cast{Lines: true}:
		return errors.New("--lines goes with none of --hits, --normals, --incident and --bounces")
	case c.Hits && (c.Incident || c.Bounces > 0):
		return errors.New("--hits goes with neither --incident nor --bounces")
	}
	return nil
}

// Absorb says how the light on objects is sampled and listed.
type Absorb struct {
	By      string   `default:"object" placeholder:"ROW" help:"A row per object (the default), per group (label, OBJ group, building, species, or organ in a .can), or per surface: the roofs, walls and ground of each building."`
	Patch   *float64 `placeholder:"SIZE" help:"Cut triangles into patches with no side longer than this, and add the place and the normal of each."`
	Samples int      `placeholder:"N" help:"Points on an object of mean area. Default: from 4 to 4096, fewer in larger scenes."`
}

// Check reports what is wrong with catching the light of some skies.
func (a *Absorb) Check(skies *Skies) error {
	switch {
	case slices.ContainsFunc(skies.Sky, isOpenness):
		return errors.New("--sky openness is no light that can be caught; svf is the uniform sky")
	case a.By != "object" && a.By != "group" && a.By != "surface":
		return fmt.Errorf("--by must be object, group or surface, not %q", a.By)
	case a.Patch != nil && !isPositive(*a.Patch):
		return errors.New("--patch must be positive")
	case a.Samples < 0 || a.Samples > 1<<16:
		return errors.New("--samples must be from 1 to 65536")
	}
	return nil
}

// Sight fills in for what a table of agents leaves out.
type Sight struct {
	Range              *float64 `placeholder:"R" help:"How far an agent sees, where the table does not say. inf is no limit."`
	Angle              float64  `default:"360" help:"The full opening of its cone in degrees, where the table does not say."`
	LeastTransmittance float64  `placeholder:"SHARE" help:"Smoke, glass and leaves hide an agent if less than this share of light gets through. Default: 0."`
}

// Check reports what is wrong with the options.
func (s *Sight) Check() error {
	switch {
	case s.Range != nil && !(*s.Range > 0):
		return errors.New("--range must be positive")
	case !isPositive(s.Angle) || s.Angle > 360:
		return errors.New("--angle must be above 0 and at most 360")
	case !(s.LeastTransmittance >= 0 && s.LeastTransmittance <= 1):
		return errors.New("--least-transmittance must be from 0 to 1")
	}
	return nil
}
