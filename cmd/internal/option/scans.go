package option

import (
	"errors"
	"fmt"
	"slices"
)

// Scans says how laser scans become voxels.
type Scans struct {
	Cell       Numbers   `required:"" placeholder:"D|DX,DY,DZ" help:"The sides of a voxel."`
	Box        Numbers   `placeholder:"X0,Y0,Z0,X1,Y1,Z1" help:"What the voxels cover, from its low corner. With X0,Y0,X1,Y1 its height is fitted. Default: all points."`
	Scanner    []Numbers `sep:"none" placeholder:"X,Y,Z" help:"Where the pulses come from: once, or once for each scan. Default: straight above."`
	Trajectory string    `placeholder:"FILE" help:"A table with time,x,y,z: the path of a moving scanner."`
	Returns    string    `default:"shared" placeholder:"RULE" help:"shared (the default): each return stops an equal part of its pulse. equal: each counts as a pulse, as in lidR."`
}

// Check reports what is wrong with the options, for a number of scans.
func (s *Scans) Check(scans int) error {
	switch {
	case scans == 0:
		return errors.New("name a scan")
	case len(s.Cell) != 1 && len(s.Cell) != 3 || slices.ContainsFunc(s.Cell, func(side float64) bool { return !isPositive(side) }):
		return errors.New("--cell takes one positive number, or three")
	case s.Scanner != nil && s.Trajectory != "":
		return errors.New("give --scanner or --trajectory, not both")
	case len(s.Scanner) > 1 && len(s.Scanner) != scans:
		return fmt.Errorf("--scanner is given %d times, and the scans number %d; give it once, or once for each", len(s.Scanner), scans)
	case slices.ContainsFunc(s.Scanner, func(at Numbers) bool { return len(at) != 3 || !isPositive(1+at[0]*at[0]+at[1]*at[1]+at[2]*at[2]) }):
		return errors.New("--scanner takes x,y,z")
	case s.Returns != "shared" && s.Returns != "equal":
		return fmt.Errorf("--returns must be shared or equal, not %q", s.Returns)
	}
	return checkBox(s.Box)
}
