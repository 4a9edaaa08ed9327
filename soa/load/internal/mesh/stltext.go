package mesh

import (
	"context"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// stlReader reads words, since the format lets lines break anywhere but in a solid's name.
type stlReader struct {
	Mesh
	lines text.Lines
	line  string // what is left of it
}

func readTextSTL(ctx context.Context, content string) (*Mesh, error) {
	r := stlReader{lines: text.Lines{Rest: content}}
	const shortestUsual = 128 // bytes in a facet, which is usually seven lines
	facets := min(strings.Count(content, "\n")/7, len(content)/shortestUsual)
	r.reserve(3*facets, facets)
	for word := r.word(); word != ""; word = r.word() {
		if err := r.readSolid(ctx, word); err != nil {
			return nil, r.lines.Errorf("%w", err)
		}
	}
	return &r.Mesh, nil
}

// word returns the next word, or nothing at the end of the file.
func (r *stlReader) word() (word string) {
	for word, r.line = text.Word(r.line); word == "" && r.lines.Rest != ""; word, r.line = text.Word(r.line) {
		r.line, _ = r.lines.Next()
	}
	return word
}

func isKeyword(word, keyword string) bool { return word == keyword || strings.EqualFold(word, keyword) }

var errUnended = fmt.Errorf("%w: it ends before endsolid", errCutShort)

func (r *stlReader) hasEnded() bool { return r.lines.Rest == "" && strings.TrimSpace(r.line) == "" }

func (r *stlReader) misplaced(word, wanted string) error {
	if r.hasEnded() {
		return errUnended
	}
	return fmt.Errorf("%s stands where %s belongs", text.Quote(word), wanted)
}

func (r *stlReader) expect(keywords ...string) error {
	for _, keyword := range keywords {
		if word := r.word(); !isKeyword(word, keyword) {
			return r.misplaced(word, keyword)
		}
	}
	return nil
}

func (r *stlReader) readSolid(ctx context.Context, first string) error {
	if !isKeyword(first, "solid") {
		return fmt.Errorf("%s stands where solid belongs", text.Quote(first))
	}
	name := r.takeName("facet normal")
	for {
		if err := interrupted(ctx, r.Faces()); err != nil {
			return err
		}
		switch word := r.word(); {
		case isKeyword(word, "facet"):
			if err := r.readFacet(name); err != nil {
				return err
			}
		case isKeyword(word, "endsolid"), isKeyword(word, "end") && isKeyword(r.word(), "solid"):
			r.takeName("solid ")
			return nil
		default:
			return r.misplaced(word, "facet or endsolid")
		}
	}
}

// takeName returns the rest of the line, or in a file without line breaks the part before what follows.
func (r *stlReader) takeName(follows string) string {
	end := strings.Index(r.line, follows)
	if end < 0 || !strings.Contains(r.line[end:], "facet normal") {
		end = len(r.line)
	}
	name := strings.TrimSpace(r.line[:end])
	r.line = r.line[end:]
	return name
}

func (r *stlReader) readFacet(group string) error {
	word := r.word()
	if isKeyword(word, "normal") { // which is often NaN, in many spellings
		_, _, _, word = r.word(), r.word(), r.word(), r.word()
	}
	if !isKeyword(word, "outer") {
		return r.misplaced(word, "outer loop")
	}
	if err := r.expect("loop"); err != nil {
		return err
	}
	for word = r.word(); isKeyword(word, "vertex"); word = r.word() {
		x, y, z := r.word(), r.word(), r.word()
		if r.hasEnded() {
			return errUnended
		}
		v, err := parseVertex(x, y, z)
		if err != nil {
			return err
		}
		r.addCorner(v)
	}
	if !isKeyword(word, "endloop") {
		return r.misplaced(word, "vertex or endloop")
	}
	if err := r.endFace(Labels{Group: group}); err != nil {
		return err
	}
	return r.expect("endfacet")
}
