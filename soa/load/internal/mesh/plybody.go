package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/gazegrid/gazegrid/soa/load/internal/numeric"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

type plyFormat uint8

const (
	plyText plyFormat = iota + 1
	plyLittle
	plyBig
)

var plyFormats = map[string]plyFormat{"ascii": plyText, "binary_little_endian": plyLittle, "binary_big_endian": plyBig}

// plyBody hands out the values that follow the header. As text, a row is a line.
type plyBody struct {
	text.Lines
	format plyFormat
	row    string // what is left of the line
}

// leastSize returns the fewest bytes that a row can take.
func (b *plyBody) leastSize(e plyElement) (size int) {
	of := func(t numeric.Type) int {
		if b.format == plyText {
			return len("0 ")
		}
		return t.Size
	}
	for _, p := range e.properties {
		if size += of(cmp.Or(p.length, p.value)); p.role == plyCorners {
			size += 3 * of(p.value)
		}
	}
	return size
}

func (b *plyBody) startRow() {
	for b.format == plyText && b.Rest != "" {
		b.row, _ = b.Next()
		if word, _ := text.Word(b.row); word != "" {
			return
		}
	}
}

func (b *plyBody) endRow() error {
	if word, _ := text.Word(b.row); word != "" {
		return errors.New("it has more values than the header lists")
	}
	return nil
}

// locate adds the line to an error, if the body has lines.
func (b *plyBody) locate(err error) error {
	if b.format == plyText {
		return b.Errorf("%w", err)
	}
	return err
}

func (b *plyBody) next(t numeric.Type) (float64, error) {
	if b.format == plyText {
		return b.nextWord()
	}
	if len(b.Rest) < t.Size {
		return 0, errCutShort
	}
	word := numeric.Word(b.Rest[:t.Size], b.format == plyBig)
	b.Rest = b.Rest[t.Size:]
	return t.Value(word), nil
}

func (b *plyBody) nextWord() (float64, error) {
	var word string
	switch word, b.row = text.Word(b.row); {
	case word == "" && b.Rest == "":
		return 0, errCutShort
	case word == "":
		return 0, errors.New("it has fewer values than the header lists")
	}
	if value, ok := text.LocalNumber(word); ok {
		return value, nil
	}
	if value, err := strconv.ParseFloat(word, 64); err == nil { // normals are often NaN
		return value, nil
	}
	return 0, fmt.Errorf("%s is not a number", text.Quote(word))
}
