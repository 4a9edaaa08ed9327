package mesh

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// ReadCAN reads Caribu's canopy file. A line is p, a count of labels, the labels, a count of corners
// and their coordinates. A face's group is its first label.
func ReadCAN(ctx context.Context, content string) (*Mesh, error) {
	m := new(Mesh)
	for lines := (text.Lines{Rest: text.Decode(content)}); lines.Rest != ""; {
		if err := interrupted(ctx, lines.Number); err != nil {
			return nil, err
		}
		if words := lines.NextWords(); len(words) > 0 {
			if err := m.addCaribuPolygon(words); err != nil {
				return nil, lines.Errorf("%w", err)
			}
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
	xyz, err := text.Numbers(coordinates)
	if err != nil {
		return err
	}
	for ; len(xyz) > 0; xyz = xyz[3:] {
		m.corners = append(m.corners, len(m.vertices))
		m.vertices = append(m.vertices, soa.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]})
	}
	group := ""
	if labels > 0 {
		group = words[2]
	}
	m.endFace(group)
	return nil
}
