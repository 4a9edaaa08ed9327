package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/gltf"
	"github.com/gazegrid/gazegrid/soa/load/internal/las"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// HeadSize is how many bytes of a file are searched for signs of its format.
const HeadSize = 1 << 16

// GzipMagic is how a gzipped file begins.
const GzipMagic = "\x1f\x8b"

// HeadSuffices reports whether the rest of a file need not be read, since its first [HeadSize] bytes
// show a point cloud or a binary kind that is refused. Its size is 0 if that is not known.
func HeadSuffices(head string, size int) bool {
	switch f := ofBytes(head); {
	case f != "":
		return f == LAS
	case size == 0, mesh.IsBinarySTL(head, size), strings.HasPrefix(head, GzipMagic): // an STL may begin with anything
		return false
	}
	return refuseBinary(head) != nil
}

// IsTIFF reports whether a file of a size, that begins so, is one.
func IsTIFF(head string, size int) bool {
	return ofBytes(head) == GeoTIFF && !mesh.IsBinarySTL(head, size)
}

// Of returns the format that a file's content plainly has, or else the one that its name claims.
// Then doubt, if not empty, is what to add to any error in reading it so.
// A file that is empty, or of a known kind that is not read, is an error.
func Of(path, content string) (f Format, doubt string, err error) {
	if f = ofBytes(content); f != "" {
		return f, "", nil
	}
	raw := content[:min(len(content), HeadSize)]
	head := strings.TrimSpace(text.Decode(raw))
	if head == "" && len(raw) == len(content) {
		return "", "", errors.New("the file is empty")
	}
	if f = ofJSON(head, content); f != "" {
		return f, "", nil
	}
	if err := cmp.Or(refuseBinary(raw), refuseText(head)); err != nil {
		return "", "", err
	}
	if f = ofText(head); f != "" {
		return f, "", nil
	}
	if f = OfName(path); f != Table && !strings.Contains(head, "\x00") {
		first, _, _ := strings.Cut(head, "\n")
		doubt = fmt.Sprintf("; the name says %s, but the file begins %s", f, text.Quote(first))
	}
	return f, doubt, nil
}

// IsBinary reports whether content is of a format that is not text.
func IsBinary(content string) bool {
	head := content[:min(len(content), HeadSize)]
	return ofBytes(content) != "" || refuseBinary(head) != nil || strings.HasPrefix(head, "ply") && strings.Contains(head, "format binary")
}

func ofBytes(content string) Format {
	switch {
	case mesh.IsBinarySTL(content, len(content)):
		return STL
	case strings.HasPrefix(content, gltf.Magic) && strings.Contains(content[:min(len(content), 8)], "\x00"):
		return GLTF
	case las.Is(content):
		return LAS
	case slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, content[:min(len(content), 4)]):
		return GeoTIFF
	}
	return ""
}

// ofJSON searches all of it, since its keys may come in any order.
func ofJSON(head, content string) Format {
	has := func(key string) bool { return strings.Contains(head, key) || strings.Contains(content, key) }
	switch {
	case !strings.HasPrefix(strings.TrimLeft(head, "\x1e"), "{"):
		return ""
	case has(`"CityObjects"`) || has(`"CityJSON"`):
		return CityJSON
	case has(`"FeatureCollection"`) || has(`"geometricError"`): // GeoJSON, and the index of 3D Tiles
		return ""
	case has(`"accessors"`) || has(`"asset"`):
		return GLTF
	}
	return ""
}

const (
	comments = `(?:\s*#.*\n)*\s*`
	unsigned = `[\d.][\d.e+-]*`
	number   = `[+-]?` + unsigned

	// What may come before the first vertex of an OBJ file.
	objPreamble = `(?:\s*(?:#.*|(?:mtllib|usemtl|o|g|s|vn|vt)(?:[ \t].*)?)\n)*\s*`
)

// openings are strict enough that neither the title nor the header of a table is taken for one.
var openings = []struct {
	format  Format
	pattern *regexp.Regexp
}{
	{PLY, opening(`ply\s*\n\s*(?:format|comment|obj_info)\s`)},
	{STL, opening(`solid.*(?:\x00|\s(?:facet\s+normal|endsolid))`)},
	{STL, opening(`solid.*\n\s*(?:facet\s+normal|endsolid)`)},
	{ASC, opening(`(?:ncols|nrows|[xy]ll(?:corner|center|centre)|cellsize)[ \t]+` + number + `\s`)},
	{Vox, opening(`voxel space\s*\n\s*#`)},
	{OBJ, opening(objPreamble + `v[ \t]+` + number)},
	{CAN, opening(comments + `p[ \t]+\d+(?:[ \t]+\S+){10}`)},
	{Light, opening(unsigned + `(?:[ \t]+` + number + `){2}[ \t]+-` + unsigned + `[ \t]*(?:\n` + unsigned + `[ \t]|\n\n|$)`)},
}

func opening(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?i:` + pattern + `)`) }

func ofText(head string) Format {
	for _, o := range openings {
		if o.pattern.MatchString(head) {
			return o.format
		}
	}
	return ""
}
