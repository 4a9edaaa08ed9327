package mesh

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// ReadCAN reads Caribu's canopy file. A line is p, a count of labels, the labels, a count of corners
// and their coordinates. A face's group is its first label.
func ReadCAN(ctx context.Context, content string) (*Mesh, error) {
	const shortestLine = len("p 0 3 0 0 0 1 0 0 0 1 0\n")
	lines := text.Lines{Rest: text.Decode(content)}
	m := new(Mesh)
	faces := min(strings.Count(lines.Rest, "\n"), len(lines.Rest)/shortestLine) + 1
	m.reserve(3*faces, faces)
	var words []string
	for lines.Rest != "" {
		if err := interrupted(ctx, lines.Number); err != nil {
			return nil, err
		}
		line, _ := lines.Next()
		line, _, _ = strings.Cut(line, "#")
		words = words[:0]
		for word, rest := text.Word(line); word != ""; word, rest = text.Word(rest) {
			words = append(words, word)
		}
		if len(words) == 0 {
			continue
		}
		if err := m.addCaribuPolygon(words); err != nil {
			return nil, lines.Errorf("%w", err)
		}
	}
	return m, nil
}

func (m *Mesh) addCaribuPolygon(words []string) error {
	labels := -1
	if len(words) > 2 && strings.EqualFold(words[0], "p") {
		if count, err := strconv.Atoi(words[1]); err == nil {
			labels = count
		}
	}
	if labels < 0 || labels > len(words)-3 {
		return fmt.Errorf("%s is no polygon, such as p 1 LABEL 3 and nine coordinates", text.Quote(strings.Join(words, " ")))
	}
	count, coordinates := words[2+labels], words[3+labels:]
	corners, err := strconv.Atoi(count)
	if err != nil || corners < 3 {
		return fmt.Errorf("the count of corners is %s; it must be 3 or more", text.Quote(count))
	}
	if len(coordinates)%3 != 0 || len(coordinates)/3 != corners {
		return fmt.Errorf("%d corners need 3 coordinates each, and the line has %d in all", corners, len(coordinates))
	}
	for xyz := coordinates; len(xyz) > 0; xyz = xyz[3:] {
		v, err := parseVertex(xyz[0], xyz[1], xyz[2])
		if err != nil {
			return err
		}
		m.addCorner(v)
	}
	if labels == 0 {
		return m.endFace(Labels{})
	}
	return m.endFace(caribuLabels(words[2]))
}

// CaribuSoil is the material of Caribu's species 0.
const CaribuSoil = "soil"

// CaribuMaterial names that of the leaves or the stems of any other.
func CaribuMaterial(species int, leaf bool) string {
	if leaf {
		return "leaf " + strconv.Itoa(species)
	}
	return "stem " + strconv.Itoa(species)
}

// A label has the species, and then five digits for the plant, three for the leaf and three for the element.
func caribuLabels(label string) Labels {
	if len(label) < 12 || len(label) > 20 || strings.Trim(label, "0123456789") != "" {
		return Labels{Group: label}
	}
	organ := label[:len(label)-3]
	species, _, leaf := SplitCaribu(organ)
	if species == 0 {
		return Labels{Group: label, Material: CaribuSoil, Organ: organ}
	}
	return Labels{Group: label, Material: CaribuMaterial(species, leaf > 0), Organ: organ}
}

// SplitCaribu takes a [Labels.Organ].
func SplitCaribu(organ string) (species, plant, leaf int) {
	digits, _ := strconv.ParseInt(organ, 10, 64)
	return int(digits / 1e8), int(digits / 1e3 % 1e5), int(digits % 1e3)
}
