package las

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
)

// pointSizes is the least size of each format of point.
var pointSizes = [...]int{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67}

// firstExtended is the first of the formats of LAS 1.4, which have more bits for returns and classes.
const firstExtended = 6

var order = binary.LittleEndian

// ErrCompressed is the refusal of LAZ.
var ErrCompressed = errors.New("the file is LAZ; unpack it with: laszip -i IN.laz -o OUT.las (or: pdal translate IN.laz OUT.las), " +
	"or give it to gazegrid.voxelize in Python")

// Reader reads the points in order.
type Reader struct {
	Header

	// The content of the records that state a coordinate system.
	GeoKeys      []uint16
	GeoDoubles   []float64
	GeoText, WKT string

	stream          *bufio.Reader
	format, size    int // of a point
	scales, offsets [3]float64
	done            int // points
	buffer          []byte
}

// NewReader reads up to the first point.
func NewReader(from io.Reader) (*Reader, error) {
	r := &Reader{stream: bufio.NewReader(from)}
	head, err := r.stream.Peek(headerSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, cutShort(err, "within its header")
	}
	var s stored
	if r.Header, s, err = readHeader(string(head)); err != nil {
		return nil, err
	}
	r.format, r.size = int(s.PointFormat), int(s.PointSize)
	r.scales, r.offsets = s.Scales, s.Offsets
	ownSize, firstPoint := int(s.Size), int64(s.FirstPoint)
	switch {
	case r.Compressed:
		return nil, ErrCompressed
	case s.Minor > 4:
		return nil, fmt.Errorf("the file is LAS 1.%d; save it as 1.4", s.Minor)
	case r.format >= len(pointSizes):
		return nil, fmt.Errorf("the points are of format %d, and LAS has 0 to 10", r.format)
	case r.size < pointSizes[r.format] || ownSize < oldHeaderSize || firstPoint < int64(ownSize):
		return nil, errors.New("the header is damaged: the sizes that it gives cannot be")
	}
	for axis := range 3 {
		if r.scales[axis] == 0 || !(math.Abs(r.scales[axis])*0x1p32+math.Abs(r.offsets[axis]) <= math.MaxFloat64) {
			return nil, errors.New("the header is damaged: its scales or offsets cannot be")
		}
	}
	if _, err := r.stream.Discard(ownSize); err != nil {
		return nil, cutShort(err, "within its header")
	}
	return r, cutShort(r.readRecords(&io.LimitedReader{R: r.stream, N: firstPoint - int64(ownSize)}, s.Records), "before its first point")
}

func float(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }

func cutShort(err error, where string) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short " + where)
	}
	return err
}

// readRecords takes all that lies between the header and the points. Writers often miscount the records.
func (r *Reader) readRecords(gap *io.LimitedReader, count uint32) error {
	const recordHeader = 54
	for ; count > 0 && gap.N >= recordHeader; count-- {
		var head [recordHeader]byte
		if _, err := io.ReadFull(gap, head[:]); err != nil {
			return err
		}
		body := make([]byte, min(int64(order.Uint16(head[20:])), gap.N))
		if _, err := io.ReadFull(gap, body); err != nil {
			return err
		}
		if strings.HasPrefix(string(head[2:]), "LASF_Projection") {
			r.noteSystem(order.Uint16(head[18:]), body)
		}
	}
	_, err := io.CopyN(io.Discard, gap, gap.N)
	return err
}

func (r *Reader) noteSystem(record uint16, body []byte) {
	const wkt, keys, doubles, ascii = 2112, 34735, 34736, 34737
	switch record {
	case wkt:
		r.WKT = strings.TrimRight(string(body), "\x00 \r\n")
	case keys:
		for r.GeoKeys = nil; len(body) >= 2; body = body[2:] {
			r.GeoKeys = append(r.GeoKeys, order.Uint16(body))
		}
	case doubles:
		for r.GeoDoubles = nil; len(body) >= 8; body = body[8:] {
			r.GeoDoubles = append(r.GeoDoubles, float(body))
		}
	case ascii:
		r.GeoText = strings.TrimRight(string(body), "\x00")
	}
}

// HasTimes reports whether the points have any.
func (r *Reader) HasTimes() bool { return r.format != 0 && r.format != 2 }

// Next appends the next few megabytes of points, and any times. It leaves out noise and withheld points.
// After the last it returns [io.EOF].
func (r *Reader) Next(to *soa.Returns, times *[]float64) error {
	const batch = 1 << 22
	count := min(batch/r.size, r.Points-r.done)
	if count == 0 {
		return io.EOF
	}
	if r.buffer == nil {
		r.buffer = make([]byte, count*r.size)
	}
	if n, err := io.ReadFull(r.stream, r.buffer[:count*r.size]); err != nil {
		return cutShort(err, fmt.Sprintf("after %d of its %d points", r.done+n/r.size, r.Points))
	}
	r.done += count
	for i := range count {
		point := r.buffer[i*r.size:][:r.size]
		returns, class, withheld, atTime := point[14]>>3&7, point[15]&31, point[15]&0x80 != 0, 20
		if r.format >= firstExtended {
			returns, class, withheld, atTime = point[14]>>4, point[16], point[15]&4 != 0, 22
		}
		kind, counts := KindOf(int(class))
		if withheld || !counts {
			continue
		}
		to.At.Add(soa.Vec{X: r.coordinate(point, 0), Y: r.coordinate(point, 1), Z: r.coordinate(point, 2)})
		to.Kind, to.NumberOfReturns = append(to.Kind, kind), append(to.NumberOfReturns, returns)
		if r.HasTimes() {
			*times = append(*times, float(point[atTime:]))
		}
	}
	return nil
}

func (r *Reader) coordinate(point []byte, axis int) float64 {
	return float64(float64(int32(order.Uint32(point[4*axis:])))*r.scales[axis]) + r.offsets[axis]
}

// KindOf returns what a class of the ASPRS's stands for, and false for noise.
func KindOf(class int) (_ soa.ReturnKind, counts bool) {
	const ground, lowNoise, keyPoint, water, highNoise = 2, 7, 8, 9, 18
	if class == ground || class == keyPoint || class == water {
		return soa.GroundReturn, true
	}
	return soa.LeafReturn, class != lowNoise && class != highNoise
}
