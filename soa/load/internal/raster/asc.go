package raster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// ReadASC reads an ESRI ASCII grid. Its lines may wrap anywhere.
func ReadASC(ctx context.Context, content string, beside Sidecars) (*Raster, error) {
	aux, err := beside.ReadAux()
	if err != nil {
		return nil, err
	}
	lines := text.Lines{Rest: text.Decode(content)}
	if strings.TrimSpace(lines.Rest) == "" {
		return nil, errors.New("the file is empty")
	}
	head, err := readASCHeader(&lines)
	if err != nil {
		return nil, err
	}
	r, err := head.grid(len(lines.Rest))
	if err != nil {
		return nil, lines.Errorf("%w", err)
	}
	if err := r.readValues(ctx, lines, head); err != nil {
		return nil, err
	}
	r.WKT = cmp.Or(beside.Projection, aux.SRS)
	r.System = crs.OfWKT(r.WKT)
	return r, r.Calibrate(aux.FirstBand(), false)
}

func (r *Raster) readValues(ctx context.Context, lines text.Lines, head *ascHeader) error {
	cells := r.Cols * r.Rows
	r.Values = make([]float64, 0, cells)
	transposed := r.Cols != r.Rows && min(r.Cols, r.Rows) > 1 // so far, each line is as long as a column
	for lines.Rest != "" {
		line, _ := lines.Next()
		before := len(r.Values)
		for word, rest := text.Word(line); word != ""; word, rest = text.Word(rest) {
			value, ok := head.value(word)
			switch {
			case len(r.Values)%4096 == 0 && ctx.Err() != nil:
				return ctx.Err()
			case !ok:
				return lines.Errorf("%s is neither a number nor the no-data value", text.Quote(word))
			case len(r.Values) == cells:
				return lines.Errorf("there are more values than the header's %d by %d", r.Cols, r.Rows)
			}
			r.Values = append(r.Values, value)
		}
		transposed = transposed && (len(r.Values) == before || len(r.Values) == before+r.Rows)
	}
	if transposed {
		r.warnf("it has %d lines of %d values, and is read as %[2]d rows of %[1]d; are ncols and nrows swapped?", r.Cols, r.Rows)
	}
	if len(r.Values) < cells {
		return lines.Errorf("the file ends after %d of its %d by %d values", len(r.Values), r.Cols, r.Rows)
	}
	return nil
}

type ascHeader struct {
	numbers    map[string]float64
	noData     float64
	noDataWord string
}

var ascKeys = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

// readASCHeader stops before the first line that begins with no key.
func readASCHeader(lines *text.Lines) (*ascHeader, error) {
	const defaultNoData = -9999
	h := &ascHeader{numbers: map[string]float64{}, noData: defaultNoData}
	for ahead := *lines; ahead.Rest != ""; *lines = ahead {
		line, _ := ahead.Next()
		key, rest := text.Word(line)
		word, rest := text.Word(rest)
		more, _ := text.Word(rest)
		_, twoNumbers := text.LocalNumber(more)
		key = strings.Replace(strings.ToLower(key), "centre", "center", 1)
		value, isNumber := text.LocalNumber(word)
		_, repeated := h.numbers[key]
		switch {
		case key == "" || key[0] == '#':
			continue
		case !slices.Contains(ascKeys, key) && len(h.numbers) == 0:
			return nil, ahead.Errorf("an ESRI grid begins with ncols and nrows, not with %s", text.Quote(line))
		case !slices.Contains(ascKeys, key):
			return h, nil
		case repeated:
			return nil, ahead.Errorf("%s is given twice", key)
		case twoNumbers:
			return nil, ahead.Errorf("%s takes one number; oblong cells are given by dx and dy", key)
		case key == "nodata_value" && isNumber:
			h.noData = value
		case key == "nodata_value":
			h.noData, h.noDataWord = math.NaN(), word
		case !isNumber:
			return nil, ahead.Errorf("%s is %s, which is not a finite number", key, text.Quote(word))
		}
		h.numbers[key] = value
	}
	return h, nil
}

// grid returns a raster without values, if they could fit into so many bytes.
func (h *ascHeader) grid(bytes int) (*Raster, error) {
	var missing []string
	var clash error
	either := func(key, other string) (value float64, byOther bool) {
		value, ok := h.numbers[key]
		if second, both := h.numbers[other]; ok && both && (key != "cellsize" || second != value) {
			clash = fmt.Errorf("the header has both %s and %s; remove one", key, other)
		}
		if !ok {
			if value, byOther = h.numbers[other]; !byOther && !slices.Contains(missing, key) {
				missing = append(missing, key)
			}
		}
		return value, byOther
	}
	r := new(Raster)
	cols, _ := either("ncols", "")
	rows, _ := either("nrows", "")
	x, xIsCentre := either("xllcorner", "xllcenter")
	y, yIsCentre := either("yllcorner", "yllcenter")
	r.CellX, _ = either("cellsize", "dx")
	r.CellY, _ = either("cellsize", "dy")
	switch {
	case clash != nil:
		return nil, clash
	case missing != nil:
		return nil, fmt.Errorf("the header lacks %s", strings.Join(missing, ", "))
	case min(cols, rows) < 1 || cols != math.Trunc(cols) || rows != math.Trunc(rows):
		return nil, fmt.Errorf("ncols and nrows are %g and %g; they must be whole numbers from 1", cols, rows)
	case cols*rows > float64((bytes+1)/2): // a digit and a blank each
		return nil, fmt.Errorf("the header promises %.0f by %.0f values, and only %d bytes follow it", cols, rows, bytes)
	}
	if err := CheckSize(cols*rows, bytes, 1); err != nil {
		return nil, err
	}
	if xIsCentre {
		x -= r.CellX / 2
	}
	if yIsCentre {
		y -= r.CellY / 2
	}
	r.Cols, r.Rows, r.West, r.North = int(cols), int(rows), x, y+float64(rows*r.CellY)
	return r, r.CheckGrid()
}

func (h *ascHeader) value(word string) (value float64, ok bool) {
	if value, ok = text.LocalNumber(word); ok {
		if value != math.Trunc(value) && float32(value) == float32(h.noData) { // printed with other digits
			value = h.noData
		}
		return Masked(value, h.noData), true
	}
	return math.NaN(), word == h.noDataWord || text.IsNaN(word)
}
