package hotspot

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

func TestCostsAreSplitByPhase(t *testing.T) {
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "cpu", Unit: "nanoseconds"}}}
	add := func(phase, name string, milliseconds int64) {
		id := uint64(len(p.Function) + 1)
		function := &profile.Function{ID: id, Name: "example.com/" + name}
		location := &profile.Location{ID: id, Line: []profile.Line{{Function: function}}}
		p.Function, p.Location = append(p.Function, function), append(p.Location, location)
		p.Sample = append(p.Sample, &profile.Sample{
			Location: []*profile.Location{location}, Value: []int64{milliseconds * 1e6},
			Label: map[string][]string{"phase": {phase}},
		})
	}
	add("build", "voxel.bin", 20)
	add("walk", "kernel.step", 25)
	add("walk", "kernel.sift", 30)
	add("walk", "kernel.step", 25)
	var encoded bytes.Buffer
	if err := p.Write(&encoded); err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := Print(&table, encoded.Bytes(), "cpu", 1); err != nil {
		t.Fatal(err)
	}
	const want = "100 ms 100.0% cpu 80 ms 80.0% walk 50 ms 50.0% kernel.step 20 ms 20.0% build 20 ms 20.0% voxel.bin"
	if strings.Join(strings.Fields(table.String()), " ") != want {
		t.Errorf("got\n%swant %s", &table, want)
	}
}
