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

// Voxelize reads the scans one after another, and counts their pulses.
func (j *Job) Voxelize(ctx context.Context, paths []string, o *option.Scans) (*Voxels, error) {
	s := &voxelizer{Job: j, Scans: o, paths: paths, kept: make([]*load.Scan, len(paths))}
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
	if s.found.Voxels, err = s.counter.Voxels(ctx); err != nil {
		return nil, err
	}
	j.Stats.Gazes += s.found.Returns
	return &s.found, s.checkAnswer()
}

// A voxelizer is a set of scans on their way into voxels.
type voxelizer struct {
	*Job
	*option.Scans
	found      Voxels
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

func (s *voxelizer) close() {
	for _, scan := range s.kept {
		if scan != nil {
			_ = scan.Close() // it was only read
		}
	}
}

// prepare reads the trajectory, and what each scan says of itself.
func (s *voxelizer) prepare(ctx context.Context) (err error) {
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

func (s *voxelizer) note(path string, scan *load.Scan) error {
	code, earlier := scan.CoordinateSystem.EPSG(), s.found.CoordinateSystem.EPSG()
	switch {
	case s.trajectory != nil && !scan.HasTimes():
		return errors.New(path + ": the points have no GPS time, so no trajectory can say where they came from")
	case code != 0 && earlier != 0 && code != earlier:
		return fmt.Errorf("%s is in EPSG:%d, and an earlier scan in EPSG:%d; reproject one of them", path, code, earlier)
	}
	s.warnAll(scan.Warnings)
	s.found.CoordinateSystem, s.points = cmp.Or(s.found.CoordinateSystem, scan.CoordinateSystem), s.points+int64(scan.Points)
	s.low = [3]float64{min(s.low[0], scan.Min.X), min(s.low[1], scan.Min.Y), min(s.low[2], scan.Min.Z)}
	s.high = [3]float64{max(s.high[0], scan.Max.X), max(s.high[1], scan.Max.Y), max(s.high[2], scan.Max.Z)}
	return nil
}

// block covers the box with whole voxels. Where that is open they lie on multiples of their sides, so that tiles fit together.
func (s *voxelizer) block() (soa.VoxelBlock, error) {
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

func (s *voxelizer) count(ctx context.Context, i int) (err error) {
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
		if s.Returns == "equal" {
			r.NumberOfReturns = nil
		}
		s.addOrigins(r, times, i)
		s.found.Returns, s.missed = s.found.Returns+int64(r.Len()), s.missed || slices.Contains(r.Kind, soa.NoReturn)
		s.Progress(float64(s.found.Returns) / float64(s.points))
		return s.counter.Add(ctx, r)
	})
}

// addOrigins gives NaN to a return whose origin is not known, so that it is left out.
func (s *voxelizer) addOrigins(r *soa.Returns, times []float64, scan int) {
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

// checkAnswer refuses an answer that says nothing, and warns of one that may mislead.
func (s *voxelizer) checkAnswer() error {
	switch t := s.trajectory; {
	case t != nil && s.untimed == s.found.Returns:
		return fmt.Errorf("the trajectory runs from the time %.15g to %.15g, and no point is from then; both must be in seconds of the week, or both in GPS time",
			t.Time[0], t.Time[len(t.Time)-1])
	case slices.Max(s.found.Pulses) == 0:
		return fmt.Errorf("no pulse enters the box; the points run from %.13g to %.13g", s.low, s.high)
	}
	s.warnOf(s.untimed, "return", "from before or after the trajectory had no origin, and gave no pulse")
	if s.Box == nil {
		s.warnOf(s.found.Outside, "return", s.spelled("lay outside the bounds in the header, and so in no voxel; give a --box"))
	}
	if s.upward > s.found.Returns/10 && !s.missed {
		s.Warn("the scanner looks up, and the scan has no pulses that reached the sky, so densities are too high; add those as a table with x,y,z,end")
	}
	return nil
}
