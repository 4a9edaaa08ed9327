package picture

import (
	"bufio"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/cull"
)

// The drawing's longer side, and the margin around it, in pixels.
const drawingSize, drawingMargin = 760, 20

// WriteOutline draws as SVG the front faces, far ones first, and over them the whole outline.
func WriteOutline(ctx context.Context, w io.Writer, camera Camera, scene *load.Scene, outline *cull.Outline) error {
	faces, err := projectFaces(ctx, camera, &scene.Triangles, outline.Fronts)
	if err != nil {
		return err
	}
	s := newDrawing(w, faces)
	fmt.Fprintln(s, `<g stroke-width="1" stroke-linejoin="round">`)
	for _, f := range faces {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.face(f, scene.Group(soa.Triangle, f.row))
	}
	fmt.Fprintf(s, "</g>\n"+`<g fill="none" stroke="#d9480f" stroke-width="%.2g" stroke-linecap="round">`+"\n", penWidth(len(outline.Edges)))
	for _, edge := range outline.Edges {
		if ends := camera.project(edge.From, edge.To); len(ends) > 1 {
			fmt.Fprintf(s, `<polyline points="%s"/>`+"\n", s.points(ends))
		}
	}
	fmt.Fprintln(s, "</g>\n</svg>")
	return s.Flush()
}

// penWidth thins as edges grow many, so that they do not bury the faces.
func penWidth(edges int) float64 { return min(max(40/math.Sqrt(float64(edges)), 0.2), 3) }

type projectedFace struct {
	row               int
	corners           []soa.Vec
	depth, brightness float64
}

func projectFaces(ctx context.Context, camera Camera, mesh *soa.Triangles, rows []int32) ([]projectedFace, error) {
	faces := make([]projectedFace, 0, len(rows))
	for _, row := range rows {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		a, b, c := mesh.A.At(int(row)), mesh.B.At(int(row)), mesh.C.At(int(row))
		f := projectedFace{row: int(row), corners: camera.project(a, b, c), brightness: camera.brightness(a, b, c)}
		for _, corner := range f.corners {
			f.depth += corner.Z / float64(len(f.corners))
		}
		if len(f.corners) >= 3 {
			faces = append(faces, f)
		}
	}
	slices.SortFunc(faces, func(a, b projectedFace) int { return cmp.Or(cmp.Compare(b.depth, a.depth), a.row-b.row) })
	return faces, nil
}

// drawing is an SVG being written. Its first error is kept until Flush.
type drawing struct {
	*bufio.Writer
	left, top, scale float64
}

// newDrawing begins a drawing that just holds the faces.
func newDrawing(w io.Writer, faces []projectedFace) *drawing {
	left, right, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, f := range faces {
		for _, p := range f.corners {
			left, right, bottom, top = min(left, p.X), max(right, p.X), min(bottom, p.Y), max(top, p.Y)
		}
	}
	if !(right > left || top > bottom) {
		left, right, bottom, top = -1, 1, -1, 1
	}
	s := &drawing{bufio.NewWriter(w), left, top, drawingSize / max(right-left, top-bottom)}
	fmt.Fprintf(s, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f">`+"\n",
		(right-left)*s.scale+2*drawingMargin, (top-bottom)*s.scale+2*drawingMargin)
	return s
}

// face is edged in its own colour, or a hairline of the page would show between neighbours.
func (s *drawing) face(f projectedFace, label string) {
	grey := int(70 + 160*f.brightness)
	fmt.Fprintf(s, `<polygon points="%s" fill="%[2]s" stroke="%[2]s"`, s.points(f.corners), fmt.Sprintf("#%02x%02x%02x", grey, grey+6, grey+14))
	if label == "" {
		fmt.Fprintln(s, "/>")
		return
	}
	fmt.Fprint(s, "><title>")
	_ = xml.EscapeText(s, []byte(output.Printable(label)))
	fmt.Fprintln(s, "</title></polygon>")
}

func (s *drawing) points(corners []soa.Vec) (list []byte) {
	for _, p := range corners {
		list = fmt.Appendf(list, " %.2f,%.2f", drawingMargin+(p.X-s.left)*s.scale, drawingMargin+(s.top-p.Y)*s.scale)
	}
	return list[1:]
}
