package mesh

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// ReadOBJ reads the faces of a Wavefront file. A face's group is that of the last g statement,
// or else of the last o. Points, lines, normals and textures are passed over, and of a material all but its name.
func ReadOBJ(ctx context.Context, content string) (*Mesh, error) {
	r := objReader{lines: text.Lines{Rest: text.Decode(content)}}
	r.reserve(strings.Count(r.lines.Rest, "\nv ")+1, strings.Count(r.lines.Rest, "\nf "))
	for r.lines.Rest != "" {
		if err := interrupted(ctx, r.lines.Number); err != nil {
			return nil, err
		}
		if err := r.readStatement(r.nextStatement()); err != nil {
			return nil, r.lines.Errorf("%w", err)
		}
	}
	if r.highest > len(r.vertices) {
		return nil, text.ErrorAt(r.highestLine, "a face uses vertex %d, but the file has %d", r.highest, len(r.vertices))
	}
	return &r.Mesh, nil
}

type objReader struct {
	Mesh
	lines                   text.Lines
	object, group, material string

	// A face may come before its vertices, so the highest index is checked at the end.
	highest, highestLine int
}

// nextStatement drops comments and joins lines that end in a backslash.
func (r *objReader) nextStatement() string {
	var joined strings.Builder
	for {
		line, _ := r.lines.Next()
		if hash := strings.IndexByte(line, '#'); hash == 0 || hash > 0 && line[hash-1] <= ' ' {
			line = line[:hash]
		}
		line, continued := strings.CutSuffix(strings.TrimRight(line, " \t"), `\`)
		if !continued && joined.Len() == 0 {
			return line
		}
		joined.WriteString(line + " ")
		if !continued {
			return joined.String()
		}
	}
}

func (r *objReader) readStatement(statement string) error {
	switch keyword, rest := text.Word(statement); keyword {
	case "v":
		return r.readVertex(rest)
	case "f", "fo":
		return r.readFace(rest)
	case "o":
		r.object = strings.TrimSpace(rest)
		r.group = r.object
	case "g":
		if r.group = strings.TrimSpace(rest); r.group == "" {
			r.group = r.object
		}
	case "usemtl":
		r.material = strings.TrimSpace(rest)
	case "call":
		return errors.New("call takes in another file, which is not done; name that file too, and remove this line")
	case "surf", "bsp", "bzp", "cdp":
		return errors.New("free-form surfaces are not read; export the model as polygons")
	}
	return nil
}

// readVertex passes over a weight or a colour after the coordinates.
func (r *objReader) readVertex(rest string) error {
	x, rest := text.Word(rest)
	y, rest := text.Word(rest)
	z, _ := text.Word(rest)
	v, err := parseVertex(x, y, z)
	r.vertices = append(r.vertices, v)
	return err
}

func (r *objReader) readFace(rest string) error {
	for word, rest := text.Word(rest); word != ""; word, rest = text.Word(rest) {
		end := 0
		for end < len(word) && word[end] != '/' { // too short for a search to pay
			end++
		}
		index, err := strconv.Atoi(word[:end])
		switch {
		case err != nil || index == 0:
			return fmt.Errorf("%s is not the number of a vertex; they count from 1", text.Quote(word))
		case index < -len(r.vertices):
			return fmt.Errorf("a face uses vertex %d, but only %d come before it", index, len(r.vertices))
		case index < 0:
			index += len(r.vertices) + 1
		case index > r.highest:
			r.highest, r.highestLine = index, r.lines.Number
		}
		r.corners = append(r.corners, index-1)
	}
	return r.endFace(Labels{Group: r.group, Material: r.material})
}
