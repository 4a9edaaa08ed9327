package report

import (
	"strings"
	"testing"
)

func TestTheSummaryTakesEachRacesLeadOverEmbree(t *testing.T) {
	page := ""
	for name, rows := range map[string]string{
		"embree":  "| Build, crop | 1M | 14M | 2M | 7x (5x to 8x) | 4x, met | | medium quality |\n| Build, crop | 1M | 14M | 7M | 2x (1x to 3x) | | | low quality |\n",
		"anygaze": "| One `First` or `Any` | 12 | 0.1x | | 0.1x | |\n| One `Any`, crop | 20k | 250k | 4M | 8M | 0.5x (0.4x to 0.6x) |\n",
		"worlds":  "| One `First`, arena | Embree's | 1ms | 2ms | 1.5x (1x to 2x) |\n| One `First`, blocks | A plain loop | 1ms | 9ms | 9x (8x to 9x) |\n",
		"eyes":    "| Light map, forest | 64 | 1M | 2M | 1M | 0.6x | **0.67x, missed** | 0.25x |\n| Light map, forest | 65.5k | 1M | 2M | 1M | 1x | 0.67x, met | 15x |\n",
		"objects": "| 100k | 6MB | 8M | 2.3x | 2M | 0.57x | 93M | 18x |\n| 1M | 60MB | 8M | 4x | 2M | 1.5x | 43M | 15x |\n",
		"light":   "",
	} {
		page += "<!-- " + name + " -->\n" + rows + "<!-- end -->\n"
	}
	summary, err := new(report).summarise(page)
	want := `| [Building the index of a million leaves](#against-embree) | 1 | 1 | 7x |
| [Unrelated gazes in other scenes](#any-gaze) | 1 | 0 | **0.57x** |
| [Building the index of a mesh, or of fewer leaves](#any-gaze) | 1 | 1 | 2.3x |
| [One gaze at a time](#any-gaze) | 2 | 1 | **0.5x** to 1.5x |
| [Sky watches with few eyes, or on a city mesh](#any-gaze) | 1 | 0 | **0.25x** |
`
	if err != nil || !strings.HasSuffix(summary, "---|\n"+want) {
		t.Errorf("got %v and\n%s", err, summary)
	}
}
