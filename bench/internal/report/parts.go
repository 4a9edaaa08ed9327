package report

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
)

// A section fills the page between <!-- name --> and <!-- end -->.
type section struct {
	name string
	fill func(*report, context.Context) (string, error)
}

// parts can be run apart. Each says where it was measured.
var parts = map[string][]section{
	"agents":  {{"agents", (*report).agents}},
	"anygaze": {{"anygaze", (*report).anyGaze}},
	"cliffs":  {{"cliffs", (*report).cliffs}},
	"neon":    {{"neon", (*report).instructions}},
	"lidar":   {{"lidar", (*report).lidar}},
	"light":   {{"light", (*report).light}},
	"worlds":  {{"worlds", (*report).worlds}},
	"inputs":  {{"watertight", (*report).watertight}, {"reading", (*report).reading}, {"awkward", (*report).awkward}},
	"gazes": {
		{"embree", (*report).againstEmbree},
		{"year", (*report).year},
		{"memory", (*report).memory},
		{"workers", (*report).workers},
		{"reference", (*report).againstReference},
		{"kernels", (*report).kernels},
		{"eyes", (*report).eyes},
		{"objects", (*report).objects},
		{"machine", (*report).describeGazes},
	},
}

func (s *Settings) sections() (sections []section, err error) {
	names := s.Parts
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(parts))
	}
	for _, name := range names {
		switch {
		case parts[name] == nil:
			return nil, fmt.Errorf("the report has no part called %q", name)
		case (name == "gazes" || name == "anygaze" || name == "worlds" || name == "light") && !embree.Linked:
			return nil, fmt.Errorf("the part %q needs Embree: build with -tags embree, or name other parts", name)
		}
		sections = append(sections, parts[name]...)
	}
	return sections, nil
}
