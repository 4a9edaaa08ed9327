package mesh

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/numeric"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

func (e plyElement) has(role plyRole) bool {
	return slices.ContainsFunc(e.properties, func(p plyProperty) bool { return p.role == role })
}

type plyProperty struct {
	role   plyRole
	length numeric.Type // of a list; zero for a single value
	value  numeric.Type
}

// plyRole is what a property means to the mesh.
type plyRole uint8

const (
	plyIgnored plyRole = iota
	plyX
	plyY
	plyZ
	plyCorners
)

var (
	plyValueRoles = map[string]plyRole{"vertex x": plyX, "vertex y": plyY, "vertex z": plyZ}
	plyListRoles  = map[string]plyRole{"face vertex_indices": plyCorners, "face vertex_index": plyCorners}
)

var plyTypes = map[string]numeric.Type{
	"uchar": {Size: 1}, "uint8": {Size: 1}, "char": {Size: 1, Signed: true}, "int8": {Size: 1, Signed: true},
	"ushort": {Size: 2}, "uint16": {Size: 2}, "short": {Size: 2, Signed: true}, "int16": {Size: 2, Signed: true},
	"uint": {Size: 4}, "uint32": {Size: 4}, "int": {Size: 4, Signed: true}, "int32": {Size: 4, Signed: true},
	"uint64": {Size: 8}, "int64": {Size: 8, Signed: true},
	"float": {Size: 4, Float: true}, "float32": {Size: 4, Float: true},
	"double": {Size: 8, Float: true}, "float64": {Size: 8, Float: true},
}

func readPLYHeader(content string) ([]plyElement, *plyBody, error) {
	if !strings.Contains(content[:min(len(content), 1<<16)], "format binary") {
		content = text.Decode(content)
	} else if head, rest, ok := strings.Cut(content, "\rend_header\r"); ok && !strings.Contains(head, "\n") {
		content = strings.ReplaceAll(head, "\r", "\n") + "\nend_header\n" + rest // the line ends of the first specification
	}
	body := &plyBody{Lines: text.Lines{Rest: content}}
	if magic, _ := body.Next(); !strings.EqualFold(strings.TrimSpace(magic), "ply") {
		return nil, nil, errors.New(`the file does not begin with "ply"`)
	}
	var elements []plyElement
	for {
		line, ok := body.Next()
		if !ok {
			return nil, nil, errors.New("the file ends before end_header")
		}
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "end_header":
			ok = body.format != 0
			if ok {
				return elements, body, nil
			}
		case words[0] == "format":
			body.format, ok = plyFormats[words[min(1, len(words)-1)]]
		case words[0] == "element":
			elements, ok = addPLYElement(elements, words[1:])
		case words[0] == "property":
			ok = len(elements) > 0 && elements[len(elements)-1].addProperty(words[1:])
		}
		if !ok {
			return nil, nil, body.Errorf("%s is malformed or out of place in the header", text.Quote(line))
		}
	}
}

func addPLYElement(elements []plyElement, words []string) ([]plyElement, bool) {
	if len(words) != 2 {
		return nil, false
	}
	count, err := strconv.Atoi(words[1])
	return append(elements, plyElement{name: words[0], count: count}), err == nil && count >= 0
}

func (e *plyElement) addProperty(words []string) bool {
	var p plyProperty
	switch {
	case len(words) == 2:
		p = plyProperty{role: plyValueRoles[e.name+" "+words[1]], value: plyTypes[words[0]]}
	case len(words) == 4 && words[0] == "list" && plyTypes[words[1]].Size > 0:
		p = plyProperty{role: plyListRoles[e.name+" "+words[3]], length: plyTypes[words[1]], value: plyTypes[words[2]]}
	}
	e.properties = append(e.properties, p)
	return p.value.Size > 0
}
