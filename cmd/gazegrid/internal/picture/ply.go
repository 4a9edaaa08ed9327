package picture

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"math"
	"regexp"
	"strings"

	"gonum.org/v1/plot/palette/moreland"

	"github.com/gazegrid/gazegrid/soa"
)

// Mesh is triangles with their light.
type Mesh struct {
	Corners [][3]soa.Vec
	Light   []float32 // that colours each; NaN is none
	Names   []string  // of the values that each carries
	Values  []float32 // by triangle, and then by name
}

var unfitForName = regexp.MustCompile(`[^!-~]`)

// WritePLY gives each triangle vertices of its own, since viewers show only the colours and values of vertices.
// The colours are a map's, from no light to the most.
func (m *Mesh) WritePLY(to io.Writer) error {
	palette, err := moreland.NewLuminance(shades)
	if err != nil {
		return err
	}
	palette.SetMax(1)
	colours, most := palette.Palette(256).Colors(), float32(math.SmallestNonzeroFloat32)
	for _, light := range m.Light {
		if light > most {
			most = light
		}
	}
	w, order := bufio.NewWriter(to), binary.LittleEndian
	m.writeHeader(w, most)
	var record []byte
	for triangle, corners := range m.Corners {
		shade := noReading
		if light := m.Light[triangle]; light >= 0 {
			shade = color.NRGBAModel.Convert(colours[int(255*(light/most)+0.5)]).(color.NRGBA)
		}
		record = record[:0]
		for _, corner := range corners {
			for _, x := range [...]float64{corner.X, corner.Y, corner.Z} {
				record = order.AppendUint64(record, math.Float64bits(x))
			}
			record = append(record, shade.R, shade.G, shade.B)
			for _, value := range m.Values[triangle*len(m.Names):][:len(m.Names)] {
				record = order.AppendUint32(record, math.Float32bits(value))
			}
		}
		if _, err := w.Write(record); err != nil {
			return err
		}
	}
	for triangle := range uint32(len(m.Corners)) {
		record = append(record[:0], 3)
		for corner := range uint32(3) {
			record = order.AppendUint32(record, 3*triangle+corner)
		}
		if _, err := w.Write(record); err != nil {
			return err
		}
	}
	return w.Flush()
}

func (m *Mesh) writeHeader(w io.Writer, most float32) {
	fmt.Fprintf(w, "ply\nformat binary_little_endian 1.0\ncomment gazegrid: the colours show front plus back, from 0 to %g\n", most)
	fmt.Fprintf(w, "element vertex %d\n", 3*len(m.Corners))
	fmt.Fprint(w, "property double x\nproperty double y\nproperty double z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n")
	for _, name := range m.Names { // the prefix makes each a scalar field in CloudCompare
		fmt.Fprintf(w, "property float scalar_%s\n", unfitForName.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(fmt.Sprintf("%%%x", s)) }))
	}
	fmt.Fprintf(w, "element face %d\nproperty list uchar int vertex_indices\nend_header\n", len(m.Corners))
}
