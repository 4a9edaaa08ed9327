package raster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// ReadASC reads an ESRI ASCII grid. Its lines may wrap anywhere.
func ReadASC(ctx context.Context, content string) (*Raster, error) {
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
	cells := r.Cols * r.Rows
	r.Values = make([]float64, 0, cells)
	for lines.Rest != "" {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		line, _ := lines.Next()
		for word, rest := text.Word(line); word != ""; word, rest = text.Word(rest) {
			value, ok := head.value(word)
			switch {
			case !ok:
				return nil, lines.Errorf("%s is neither a number nor the no-data value", text.Quote(word))
			case len(r.Values) == cells:
				return nil, lines.Errorf("there are more values than the header's %d by %d", r.Cols, r.Rows)
			}
			r.Values = append(r.Values, value)
		}
	}
	if len(r.Values) < cells {
		return nil, lines.Errorf("the file ends after %d of its %d by %d values", len(r.Values), r.Cols, r.Rows)
	}
	return r, nil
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
		word, _ := text.Word(rest)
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
	either := func(key, other string) (value float64, byOther bool) {
		value, ok := h.numbers[key]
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
		return Masked(value, h.noData), true
	}
	return math.NaN(), word == h.noDataWord || text.IsNaN(word)
}
