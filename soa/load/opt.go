package load

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// fillFromCaribu reads an .opt: "n COUNT", then "s d R" for the soil, and for each species
// "e d R d R T d R T": its stems, and the upper and the lower side of its leaves.
func (o *Optics) fillFromCaribu(band, content string) (warnings []string, err error) {
	species, stated := 0, -1.0
	for lines := (text.Lines{Rest: text.Decode(content)}); lines.Rest != ""; {
		line, _ := lines.Next()
		line, _, _ = strings.Cut(strings.ToLower(line), "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		var rules []opticsRule
		x, err := text.Numbers(slices.DeleteFunc(words[1:], func(word string) bool { return word == "d" }))
		switch {
		case err == nil && words[0] == "n" && len(x) == 1:
			stated = x[0]
		case err == nil && words[0] == "s" && len(x) == 1:
			rules = []opticsRule{{group: floorGroup, front: x[0], back: x[0]}, {group: mesh.CaribuSoil, front: x[0], back: x[0]}}
		case err == nil && words[0] == "e" && len(x) == 5:
			species++
			rules = []opticsRule{{group: mesh.CaribuMaterial(species, true), front: x[1], back: x[3], through: (x[2] + x[4]) / 2}}
			if x[0] != -1 { // which Caribu writes for a species without stems
				rules = append(rules, opticsRule{group: mesh.CaribuMaterial(species, false), front: x[0], back: x[0]})
			}
			if x[2] != x[4] {
				warnings = append(warnings, fmt.Sprintf("the leaves of species %d transmit %g one way and %g the other; the mean is taken", species, x[2], x[4]))
			}
		default:
			return nil, lines.Errorf("%s is none of n COUNT, s d R and e d R d R T d R T; only diffuse optics are read", text.Quote(strings.TrimSpace(line)))
		}
		for _, r := range rules {
			if r.spare = true; min(r.front, r.back, r.through) < 0 {
				return nil, lines.Errorf("a reflectance or a transmittance is negative")
			} else if err := o.add(band, r); err != nil {
				return nil, lines.Errorf("%w", err)
			}
		}
	}
	if species == 0 || stated > float64(species) {
		return nil, errors.New("the file lists fewer species than it should; it may be cut short")
	}
	return warnings, nil
}
