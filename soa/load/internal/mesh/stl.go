package mesh

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// A binary file is 80 bytes of anything and a count of facets. Each facet is a normal and three
// vertices in float32, and two spare bytes.
const (
	stlHeader = 84
	stlFacet  = 50
)

// ReadSTL reads a stereolithography file, as text or binary. A face's group is the name of its solid,
// which only text has. Normals and colours are passed over.
func ReadSTL(ctx context.Context, content string) (*Mesh, error) {
	// Many binary files begin with "solid" too, but their first facets have zero bytes, and text has none.
	if head := text.Decode(content[:min(len(content), stlHeader+10*stlFacet)]); IsBinarySTL(content, len(content)) || strings.Contains(head, "\x00") {
		return readBinarySTL(ctx, content)
	}
	return readTextSTL(ctx, text.Decode(content))
}

// IsBinarySTL reports whether a file's size is just what the count of facets in its head says.
func IsBinarySTL(head string, size int) bool {
	return len(head) > stlHeader && int64(size) == stlHeader+stlFacet*stlCount(head)
}

func stlCount(content string) int64 {
	return int64(binary.LittleEndian.Uint32([]byte(content[stlHeader-4 : stlHeader])))
}

func readBinarySTL(ctx context.Context, content string) (*Mesh, error) {
	if len(content) < stlHeader {
		return nil, errCutShort
	}
	promised, body := stlCount(content), content[stlHeader:]
	switch held := int64(len(body) / stlFacet); {
	case promised > held:
		return nil, fmt.Errorf("%w: its header promises %d triangles, and it holds %d", errCutShort, promised, held)
	case promised < held && strings.Trim(body[promised*stlFacet:], "\x00") != "":
		return nil, fmt.Errorf("the header promises %d triangles, but the file is long enough for %d", promised, held)
	}
	count := int(promised)
	m := new(Mesh)
	m.reserve(3*count, count)
	for facet := range count {
		if err := interrupted(ctx, facet); err != nil {
			return nil, err
		}
		for corner := 1; corner <= 3; corner++ {
			at := body[facet*stlFacet+12*corner:]
			v := soa.Vec{X: littleFloat(at), Y: littleFloat(at[4:]), Z: littleFloat(at[8:])}
			if err := checkVertex(v); err != nil {
				return nil, fmt.Errorf("triangle %d of %d: %w", facet+1, count, err)
			}
			m.addCorner(v)
		}
		_ = m.endFace(Labels{}) // it has three corners
	}
	return m, nil
}

func littleFloat(s string) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32([]byte(s[:4]))))
}
