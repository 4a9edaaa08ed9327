package load

import (
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

func (m *matcher) warnings(scene *Scene) (warnings []string) {
	const mostNamed = 5
	var unused []string
	spare, spareUsed := false, false
	for i, r := range m.rules {
		if r.spare && r.group != floorGroup {
			spare, spareUsed = true, spareUsed || m.used[i]
		} else if name := text.Quote(r.group); !m.used[i] && len(unused) <= mostNamed && !slices.Contains(unused, name) {
			unused = append(unused, name)
		}
	}
	if len(unused) > mostNamed {
		unused[mostNamed] = "more"
	}
	if len(unused) > 0 {
		warnings = append(warnings, "the optics of "+strings.Join(unused, ", ")+" match nothing in the scene"+scene.someLabel())
	}
	if spare && !spareUsed {
		warnings = append(warnings, "an .opt matches nothing in the scene; it takes its species from the twelve-digit labels of a .can")
	}
	return warnings
}

// someLabel ends a warning with an example of what would match.
func (s *Scene) someLabel() string {
	for _, part := range append([]*Scene{s}, s.prototypes...) {
		for _, shape := range soa.Shapes() {
			for _, run := range slices.Concat(part.groups[shape], part.materials[shape]) {
				if run.label != "" {
					return ", whose labels are like " + text.Quote(run.label)
				}
			}
		}
	}
	return ""
}
