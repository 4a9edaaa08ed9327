package load

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/geotiff"
	"github.com/gazegrid/gazegrid/soa/load/internal/las"
)

// Scan is a laser scan that is open for reading.
type Scan struct {
	// Min and Max bound the points, as far as a LAS header tells the truth.
	Min, Max soa.Vec

	// Points is how many the file has, with its noise.
	Points int

	// CoordinateSystem is nil if the file states none.
	CoordinateSystem *CoordinateSystem

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string

	name     string
	file     io.Closer
	stream   *las.Reader // nil for a table
	stretch  float64     // puts heights into the unit of x and y
	returns  soa.Returns // all of a table's, or the latest of a stream's
	times    []float64
	hasTimes bool
}

// OpenScan opens LAS 1.0 to 1.4, which may be gzipped, or reads a table with x,y,z and optionally
// classification, number_of_returns, gps_time, and the end that a cast gives. The caller closes it.
func OpenScan(ctx context.Context, path string, from Source) (_ *Scan, err error) {
	s := &Scan{name: nameOf(path), file: io.NopCloser(nil), stretch: 1}
	if _, held := from.Tables[path]; !held {
		file, err := opener(from.Open).file(path)
		if err != nil {
			return nil, err
		}
		s.file = file
		buffered := bufio.NewReaderSize(file, format.HeadSize)
		if stream := asLAS(buffered); stream != nil {
			return s.unless(s.openLAS(stream))
		}
		from.Open = func(string) (io.ReadCloser, error) { return io.NopCloser(buffered), nil }
	}
	if s.Warnings, err = from.read(ctx, path, s.parseTable); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// asLAS returns the bytes of a LAS file, unpacked if need be. For any other it returns nil, and has used up none.
func asLAS(file *bufio.Reader) io.Reader {
	peeked, _ := file.Peek(format.HeadSize) // a fault comes up again in the reading
	head := string(peeked)
	if las.Is(head) {
		return file
	}
	if packed, err := gzip.NewReader(strings.NewReader(head)); err == nil {
		if start, _ := bufio.NewReader(packed).Peek(32); las.Is(string(start)) {
			_ = packed.Reset(file) // the same bytes were just read
			return packed
		}
	}
	return nil
}

func (s *Scan) unless(err error) (*Scan, error) {
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", s.name, err), s.Close())
	}
	return s, nil
}

func (s *Scan) openLAS(stream io.Reader) (err error) {
	if s.stream, err = las.NewReader(stream); err != nil {
		return err
	}
	r := s.stream
	system := geotiff.Keys{Directory: r.GeoKeys, Doubles: r.GeoDoubles, Text: r.GeoText}.System()
	if r.WKT != "" {
		system = crs.OfWKT(r.WKT)
	}
	switch {
	case r.Points == 0:
		return errors.New("its header counts no points")
	case system.Degrees:
		return errors.New("the scan is in degrees; project it with: pdal translate IN.las OUT.las reprojection --filters.reprojection.out_srs=" +
			utmZone(r.Min[0], r.Min[1]))
	case system.SideUnit != 0 && system.HeightUnit != 0:
		s.stretch = system.HeightUnit / system.SideUnit
	}
	if s.CoordinateSystem = systemOfCode(system.Code); s.CoordinateSystem == nil && r.WKT != "" && s.stretch == 1 {
		s.CoordinateSystem = &CoordinateSystem{WKT: r.WKT}
	}
	s.Min, s.Max = soa.Vec{X: r.Min[0], Y: r.Min[1], Z: r.Min[2] * s.stretch}, soa.Vec{X: r.Max[0], Y: r.Max[1], Z: r.Max[2] * s.stretch}
	s.Points, s.hasTimes = r.Points, r.HasTimes()
	return nil
}

// HasTimes reports whether the returns have any.
func (s *Scan) HasTimes() bool { return s.hasTimes }

// Each hands on the returns and any times, a batch at a time, without noise and withheld points. Take
// may change a batch, and cannot keep it. Each can be called once.
func (s *Scan) Each(ctx context.Context, take func(returns *soa.Returns, times []float64) error) error {
	if s.stream == nil {
		return take(&s.returns, s.times)
	}
	for ctx.Err() == nil {
		r := &s.returns
		r.At, r.Kind, r.NumberOfReturns, s.times = soa.Vecs{X: r.At.X[:0], Y: r.At.Y[:0], Z: r.At.Z[:0]}, r.Kind[:0], r.NumberOfReturns[:0], s.times[:0]
		if err := s.stream.Next(r, &s.times); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		for row := range r.At.Z {
			r.At.Z[row] *= s.stretch
		}
		batch := *r
		if err := cmp.Or(take(&batch, s.times), ctx.Err()); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Close closes the file.
func (s *Scan) Close() error { return s.file.Close() }
