package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/gis"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// saveLargeTown writes town.tif, which is large enough to be held as float32, and a gzipped copy, which is not held so.
func saveLargeTown(t *testing.T) {
	t.Helper()
	const side = 2100
	heights := make([]float64, side*side)
	for i := range heights {
		if heights[i] = 100.1 + float64((i%side/7*5+i/side/9*3)%17); i%1009 == 0 {
			heights[i] = math.NaN()
		}
	}
	file, err := os.Create("town.tif")
	must(t, err)
	tiff, err := gis.NewGeoTIFF(file, traverse.Map{North: side, Step: 1, Cols: side, Rows: side}, []string{"z"}, nil)
	must(t, err)
	must(t, errors.Join(tiff.Add([][]float64{heights}), file.Close()))
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err = zip.Write([]byte(contentOf(t, "town.tif")))
	must(t, errors.Join(err, zip.Close(), os.WriteFile("town.tif.gz", packed.Bytes(), 0o600)))
}

func TestALargeRasterGivesOneAnswerHoweverItIsHeld(t *testing.T) {
	inFolder(t, "eyes.csv", "x,y,z\n500.3,700.6,110\n")
	saveLargeTown(t)
	for name, singles := range map[string]bool{"town.tif": true, "town.tif.gz": false} {
		scene, err := load.ReadScene(t.Context(), []string{name}, load.Options{Top32: true})
		if must(t, err); (scene.HeightFields[0].Top32 != nil) != singles {
			t.Errorf("%s: held as float32 is not %v", name, singles)
		}
	}
	for _, line := range []string{"sky %s --map 50 --directions 16", "sky --terrain %s --map 1 --extent 900,900,930,920", "sky %s --eyes eyes.csv"} {
		got, want := succeed(t, fmt.Sprintf(line, "town.tif")), succeed(t, fmt.Sprintf(line, "town.tif.gz"))
		if got.out != want.out {
			t.Errorf("%s: the answers differ", line)
		}
	}
	_, err := load.ReadScene(t.Context(), []string{"town.tif"}, load.Options{Memory: 30e6})
	if err == nil || !strings.Contains(err.Error(), "need at least 54 MB of memory, and there are 30 MB") {
		t.Errorf("a raster that cannot fit: got %v", err)
	}
}

func TestAnExtentWithAReachReadsOnlyWhatItNeeds(t *testing.T) {
	town := gridOf(120, func(x, y float64) float64 { return float64((int(x)/4*5 + int(y)/3*3) % 7) })
	far := strings.Replace(town, "xllcorner 0", "xllcorner 500", 1)
	inFolder(t, "town.asc", town, "far.asc", far, "ball.csv", "x,y,z,r\n0,0,2,1\n")
	for _, scene := range []string{"town.asc far.asc", "--terrain far.asc --terrain town.asc", "town.asc --walls p,r"} {
		line := " --map 1 --extent 2,50,22,60 --reach 9 --directions 64 --height 0.5"
		part, whole := succeed(t, "sky "+scene+line), succeed(t, "sky ball.csv "+scene+line) // any other object keeps them whole
		expectTable(t, part.out, 1e-6, strings.Split(strings.TrimSpace(whole.out), "\n")...)
		if narrowed := strings.HasPrefix(part.err, "1,260 objects"); narrowed == strings.Contains(scene, "walls") {
			t.Errorf("%s: %s", scene, part.err)
		}
	}
}

func TestAJobThatOutgrowsMemoryIsTold(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only so that a hang is a failure
	defer cancel()
	hoard := make([]byte, 64e6)
	if err := watchMemory(ctx, 50e6); err == nil || !strings.Contains(err.Error(), "more than the 50 MB") {
		t.Errorf("got %v", err)
	}
	runtime.KeepAlive(hoard)
}

func TestAMapThatCannotFitIsRefusedAndLeavesNoDraft(t *testing.T) {
	inFolder(t, "town.asc", gridOf(100, level(1)))
	defer func(usual func() int64) { memoryLimit = usual }(memoryLimit)
	memoryLimit = func() int64 { return 200_000 }
	r := launch(t.Context(), "sky --terrain town.asc --map 1 -o map.tif")
	expectMention(t, r.err, "of memory that there are")
	if left, _ := os.ReadDir("."); r.status != exitFailed || len(left) != 1 {
		t.Errorf("status %d, and the folder has %v", r.status, left)
	}
	succeed(t, "sky town.asc --map 1 --directions 8 -o map.tif") // as columns it fits
}
