package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/lidar"
)

// Voxels are what some scans show.
type Voxels struct {
	*lidar.Canopy
	CoordinateSystem *load.CoordinateSystem // of the first scan that states one
	Returns          int64
}

// Voxelize reads the scans one after another, and counts their pulses.
func (j *Job) Voxelize(ctx context.Context, paths []string, o *option.Scans) (*Voxels, error) {
	s := &survey{Job: j, Scans: o, paths: paths, kept: make([]*load.Scan, len(paths))}
	defer s.close()
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	block, err := s.block()
	if err != nil {
		return nil, err
	}
	if s.counter, err = lidar.NewCounter(block, j.Stats.Workers); err != nil {
		return nil, errors.New(j.spelled(err.Error() + "; choose a larger --cell or a smaller --box"))
	}
	for i := range paths {
		if err := s.count(ctx, i); err != nil {
			return nil, err
		}
	}
	if s.Canopy, err = s.counter.Canopy(ctx); err != nil {
		return nil, err
	}
	j.Stats.Gazes += s.Voxels.Returns
	return &s.Voxels, s.judge()
}

// A survey is a set of scans on their way into voxels.
type survey struct {
	*Job
	*option.Scans
	Voxels
	paths      []string
	kept       []*load.Scan // the first, and standard input, which cannot be opened twice
	trajectory *load.Trajectory
	counter    *lidar.Counter

	low, high [3]float64 // of all points
	points    int64
	from      soa.Vecs // of the batch at hand
	untimed   int64    // returns from before or after the trajectory
	upward    int64    // returns from above their scanner
	missed    bool     // some pulse met nothing
}

func (s *survey) close() {
	for _, scan := range s.kept {
		if scan != nil {
			_ = scan.Close() // it was only read
		}
	}
}

// prepare reads the trajectory, and what each scan says of itself.
func (s *survey) prepare(ctx context.Context) (err error) {
	if s.Trajectory != "" {
		if s.trajectory, err = read(ctx, s.Job, load.ReadTrajectory, s.Trajectory); err != nil {
			return err
		}
		s.warnAll(s.trajectory.Warnings)
	}
	s.low, s.high = [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}, [3]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for i, path := range s.paths {
		scan, err := read(ctx, s.Job, load.OpenScan, path)
		if err != nil {
			return err
		}
		if i == 0 || path == "-" {
			s.kept[i] = scan
		} else if err := scan.Close(); err != nil {
			return err
		}
		if err := s.note(path, scan); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) note(path string, scan *load.Scan) error {
	code, earlier := scan.CoordinateSystem.Code(), s.CoordinateSystem.Code()
	switch {
	case s.trajectory != nil && !scan.HasTimes():
		return errors.New(path + ": the points have no GPS time, so no trajectory can say where they came from")
	case code != 0 && earlier != 0 && code != earlier:
		return fmt.Errorf("%s is in EPSG:%d, and an earlier scan in EPSG:%d; reproject one of them", path, code, earlier)
	}
	s.warnAll(scan.Warnings)
	s.CoordinateSystem, s.points = cmp.Or(s.CoordinateSystem, scan.CoordinateSystem), s.points+int64(scan.Points)
	s.low = [3]float64{min(s.low[0], scan.Min.X), min(s.low[1], scan.Min.Y), min(s.low[2], scan.Min.Z)}
	s.high = [3]float64{max(s.high[0], scan.Max.X), max(s.high[1], scan.Max.Y), max(s.high[2], scan.Max.Z)}
	return nil
}

// block covers the box with whole voxels. Where that is open they lie on multiples of their sides, so that tiles fit together.
func (s *survey) block() (soa.VoxelBlock, error) {
	var low, cell [3]float64
	var counts [3]int
	for axis := range 3 {
		cell[axis] = s.Cell[axis%len(s.Cell)]
		low[axis] = math.Floor(s.low[axis]/cell[axis]) * cell[axis]
		count := math.Floor((s.high[axis]-low[axis])/cell[axis]+1e-6) + 1
		if given := len(s.Box) / 2; axis < given {
			low[axis], count = s.Box[axis], max(math.Ceil((s.Box[given+axis]-s.Box[axis])/cell[axis]-1e-6), 1)
		}
		if !(count >= 1 && count <= math.MaxInt32) {
			return soa.VoxelBlock{}, errors.New(s.spelled(fmt.Sprintf("the points run from %.13g to %.13g along %c, which makes %.6g voxels; check --cell, or give a --box",
				s.low[axis], s.high[axis], "xyz"[axis], count)))
		}
		counts[axis] = int(count)
	}
	return soa.VoxelBlock{Low: option.Numbers(low[:]).Vec(), Cell: option.Numbers(cell[:]).Vec(), NX: counts[0], NY: counts[1], NZ: counts[2]}, nil
}

func (s *survey) count(ctx context.Context, i int) (err error) {
	scan := s.kept[i]
	if s.kept[i] = nil; scan == nil {
		if scan, err = read(ctx, s.Job, load.OpenScan, s.paths[i]); err != nil {
			return err
		}
	}
	defer scan.Close()
	reading := Stopwatch(&s.Stats.ReadSeconds)
	return scan.Each(ctx, func(r *soa.Returns, times []float64) error {
		reading()
		defer func() { reading = Stopwatch(&s.Stats.ReadSeconds) }()
		defer Stopwatch(&s.Stats.TraceSeconds)()
		if s.Scans.Returns == "equal" {
			r.OfPulse = nil
		}
		s.addOrigins(r, times, i)
		s.Voxels.Returns, s.missed = s.Voxels.Returns+int64(r.Len()), s.missed || slices.Contains(r.Kind, soa.NoReturn)
		s.Progress(float64(s.Voxels.Returns) / float64(s.points))
		return s.counter.Add(ctx, r)
	})
}

// addOrigins gives NaN to a return whose origin is not known, so that it is left out.
func (s *survey) addOrigins(r *soa.Returns, times []float64, scan int) {
	if s.Scanner == nil && s.trajectory == nil {
		return
	}
	r.From = soa.Vecs{X: s.from.X[:0], Y: s.from.Y[:0], Z: s.from.Z[:0]}
	for row := range r.Len() {
		from := soa.Vec{X: math.NaN(), Z: math.NaN()}
		if s.trajectory == nil {
			from = s.Scanner[scan%len(s.Scanner)].Vec()
		} else if at, known := s.trajectory.Where(times[row]); known {
			from = at
		} else {
			s.untimed++
		}
		if r.From.Add(from); r.At.Z[row] > from.Z {
			s.upward++
		}
	}
	s.from = r.From
}

// judge refuses an answer that says nothing, and warns of one that may mislead.
func (s *survey) judge() error {
	switch t := s.trajectory; {
	case t != nil && s.untimed == s.Voxels.Returns:
		return fmt.Errorf("the trajectory runs from the time %.15g to %.15g, and no point is from then; both must be in seconds of the week, or both in GPS time",
			t.Time[0], t.Time[len(t.Time)-1])
	case slices.Max(s.Pulses) == 0:
		return fmt.Errorf("no pulse enters the box; the points run from %.13g to %.13g", s.low, s.high)
	}
	s.warnOf(s.untimed, "return", "from before or after the trajectory had no origin, and gave no pulse")
	if s.Box == nil {
		s.warnOf(s.Outside, "return", s.spelled("lay outside the bounds in the header, and so in no voxel; give a --box"))
	}
	if s.upward > s.Voxels.Returns/10 && !s.missed {
		s.Warn("the scanner looks up, and the scan has no pulses that reached the sky, so densities are too high; add those as a table with x,y,z,end")
	}
	return nil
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
