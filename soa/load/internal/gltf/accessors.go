package gltf

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"path"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/numeric"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

type accessor struct {
	run
	Count      int
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           int
		Indices, Values run
	}
}

// A run is where some numbers are. Without a view they are zeros.
type run struct {
	BufferView                *int
	ByteOffset, ComponentType int
}

// A component is a kind of number. Its unit is what stands for 1 when it is normalised.
type component struct {
	numeric.Type
	unit float64
}

var components = map[int]component{
	5120: {numeric.Type{Size: 1, Signed: true}, math.MaxInt8},
	5121: {numeric.Type{Size: 1}, math.MaxUint8},
	5122: {numeric.Type{Size: 2, Signed: true}, math.MaxInt16},
	5123: {numeric.Type{Size: 2}, math.MaxUint16},
	5125: {numeric.Type{Size: 4}, 1},
	5126: {numeric.Type{Size: 4, Float: true}, 1},
}

func (r *reader) allow(bytes int) {
	r.allowance = int(min(int64(r.allowance)+numbersAByte*int64(bytes), math.MaxInt))
}

func (r *reader) spend(numbers int) error {
	if r.allowance -= numbers; numbers < 0 || r.allowance < 0 {
		return errors.New("its accessors hold far more than a file of its size could")
	}
	return r.ctx.Err()
}

// numbers returns all of an accessor, whose items must have so many each.
func (r *reader) numbers(number, width int) ([]float64, error) {
	a, err := item(r.Accessors, number, "accessor")
	if err != nil {
		return nil, err
	} else if want := [...]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}[width]; a.Type != want {
		return nil, fmt.Errorf("accessor %d is of the type %s, where %s belongs", number, text.Quote(a.Type), want)
	}
	numbers, err := r.decode(a.run, a.Count, width)
	if s := a.Sparse; s != nil && err == nil {
		s.Values.ComponentType = a.ComponentType
		places, fault := r.decode(s.Indices, s.Count, 1)
		values, other := r.decode(s.Values, s.Count, width)
		err = cmp.Or(fault, other)
		for i := 0; i < len(places) && err == nil; i++ {
			if !(places[i] >= 0 && places[i] < float64(a.Count)) {
				return nil, fmt.Errorf("accessor %d replaces item %g of %d", number, places[i], a.Count)
			}
			copy(numbers[int(places[i])*width:], values[i*width:][:width])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", number, err)
	}
	for i := 0; i < len(numbers) && a.Normalized; i++ {
		numbers[i] = max(numbers[i]/components[a.ComponentType].unit, -1)
	}
	return numbers, nil
}

func (r *reader) decode(where run, count, width int) ([]float64, error) {
	c, known := components[where.ComponentType]
	if !known {
		return nil, fmt.Errorf("the component type %d is unknown", where.ComponentType)
	}
	data, stride, err := r.view(where.BufferView)
	stride = cmp.Or(stride, c.Size*width)
	switch end := float64(where.ByteOffset) + float64(count-1)*float64(stride) + float64(c.Size*width); {
	case err != nil:
		return nil, err
	case count < 0 || count > math.MaxInt32/64 || where.BufferView != nil && count > 0 && (where.ByteOffset < 0 || stride < 0 || end > float64(len(data))):
		return nil, fmt.Errorf("its %d items do not fit in their buffer view", count)
	}
	if err := r.spend(count * width); err != nil {
		return nil, err
	}
	numbers := make([]float64, count*width)
	for i := 0; i < len(numbers) && where.BufferView != nil; i++ {
		at := where.ByteOffset + i/width*stride + i%width*c.Size
		numbers[i] = c.Value(numeric.Word(data[at:][:c.Size], false))
	}
	return numbers, nil
}

func (r *reader) view(number *int) (data string, stride int, err error) {
	if number == nil {
		return "", 0, nil
	}
	v, err := item(r.BufferViews, *number, "buffer view")
	if err == nil {
		data, err = r.buffer(v.Buffer)
	}
	if err != nil {
		return "", 0, err
	} else if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset {
		return "", 0, fmt.Errorf("buffer %d has %d bytes, too few for view %d: it may be cut short", v.Buffer, len(data), *number)
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

func (r *reader) buffer(number int) (string, error) {
	b, err := item(r.Buffers, number, "buffer")
	if err != nil || b.URI == nil {
		return r.binary, err
	}
	if b.data == nil {
		data, err := r.resolve(*b.URI)
		if err != nil {
			return "", fmt.Errorf("the buffer %s: %w", text.Quote(*b.URI), err)
		}
		b.data = &data
	}
	return *b.data, nil
}

func (r *reader) resolve(uri string) (string, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, found := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil || !found {
			return "", errors.New("it is not in base64")
		}
		return string(data), nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // with a bare %, as some exporters leave it
	}
	if name = path.Clean(strings.ReplaceAll(name, `\`, "/")); !fs.ValidPath(name) || strings.Contains(name, ":") {
		return "", errors.New("a model may only name files under its own folder, and nothing is fetched; put the file there, or export one .glb")
	}
	data, known := r.files[name]
	if !known {
		if data, err = r.fetch(name); err != nil {
			return "", err
		}
		r.files[name] = data
		r.allow(len(data))
	}
	return data, nil
}
