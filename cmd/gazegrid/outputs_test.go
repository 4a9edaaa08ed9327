package main

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"
	"unicode"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space") }

func TestAFailedWriteToStandardOutputIsAnError(t *testing.T) {
	inFolder(t, "ball.csv", ball, "gazes.csv", "x,y,z,dx,dy,dz\n0,0,0,0,0,1\n", "tiles.obj", tiles)
	for _, line := range []string{
		"--help", "--version", "sky --help", "play", "sky --map 50 --directions 4", "sky ball.csv --map 1",
		"sky ball.csv --map 1 -o a.csv --stats -", "sky ball.csv --map 1 -o a.csv --cpuprofile -",
		"cast ball.csv --gazes gazes.csv", "cast ball.csv --gazes gazes.csv --hits", "absorb ball.csv --samples 4",
		"fisheye ball.csv --eye 0,0,0 --size 20", "see ball.csv --range 1", "outline tiles.obj --eye 0,0,9",
		"sun --site 40,3 --time 2025-01-01T12:00Z",
	} {
		var log strings.Builder
		status := run(t.Context(), strings.Fields(line), newConsole(fullDisk{}, &log, new(output.Files)))
		if status != exitFailed || !strings.Contains(log.String(), "cannot write standard output: no space") {
			t.Errorf("%s: got %d and %q", line, status, log.String())
		}
	}
	if _, err := os.Stat("a.csv"); err == nil {
		t.Error("a run that failed has left a.csv")
	}
}

func TestNoInputIsWrittenOver(t *testing.T) {
	files := []string{
		"ball.csv", ball, "up.csv", sunOverhead, "months.csv", "month", "tiles.obj", tiles, "map_svf.asc", street,
		"street.asc", street, "street.prj", `PROJCS["local"]`, "lane.txt", street, "lane.prj", `PROJCS["local"]`,
	}
	inFolder(t, files...)
	must(t, os.Link("ball.csv", "hard.csv"))
	const sun = " --sky sun --site 40,3 --radiation months.csv"
	for _, line := range []string{
		"sky ball.csv --map 1 -o hard.csv",
		"sky ball.csv --eyes up.csv -o up.csv",
		"sky ball.csv --map 1 --sky svf,up.csv --cpuprofile up.csv",
		"sky ball.csv --map 1 -o months.csv" + sun,
		"sky map_svf.asc --map 2 -o map.asc",
		"sky street.asc --map 2 --stats street.prj",
		"sky lane.txt --map 2 -o lane.asc",
		"sky street.asc --crown-top lane.txt --map 2 --stats lane.prj",
		"absorb ball.csv -o months.csv" + sun,
		"absorb ball.csv --sky up.csv -o up.csv",
		"cast ball.csv --gazes up.csv -o up.csv",
		"fisheye street.asc --eye 101,201,0 --crown-top lane.txt --crown-base map_svf.asc --stats map_svf.asc",
		"see ball.csv --range 1 --obstacles tiles.obj --stats tiles.obj",
		"outline tiles.obj --eye 0,0,9 --stats tiles.obj",
	} {
		if got := launch(t.Context(), line); got.status != exitFailed || !strings.Contains(got.err, "it is an input") {
			t.Errorf("%s: got %+v", line, got)
		}
	}
	for i := 0; i < len(files); i += 2 {
		if contentOf(t, files[i]) != files[i+1] {
			t.Errorf("%s has changed", files[i])
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != len(files)/2+1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAnOutputIsNamedOnce(t *testing.T) {
	inFolder(t, "ball.csv", ball)
	for _, flags := range []string{"-o - -o -", "-o a.csv --stats ./a.csv", "-o a.asc -o a_svf.asc"} {
		if got := launch(t.Context(), "sky ball.csv --map 1 "+flags); got.status == 0 || !strings.Contains(got.err, "twice") {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
}

func TestAStaleProjectionIsWarnedOf(t *testing.T) {
	inFolder(t, "ball.csv", ball, "map.prj", `PROJCS["elsewhere"]`)
	expectMention(t, succeed(t, "sky ball.csv --map 1 --sky svf -o map.asc").err, "map.prj was there before")
}

func TestControlCharactersAreSpeltOut(t *testing.T) {
	const wipe = "\x1b[2J"
	inFolder(t, "ball.csv", "x,y,z,r,group\n0,0,2,1,a"+wipe+"\n", "eyes.csv", "x,y,z,id\n0,0,0,a"+wipe+"\n",
		"tiles.obj", "g a"+wipe+"\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "gazes.csv", "x,y,z,dx,dy,dz\n0,0,0,0,0,1\n")
	for _, line := range []string{
		"sky ball.csv --eyes eyes.csv", "cast ball.csv --gazes gazes.csv", "absorb ball.csv --samples 4 --by group",
		"outline tiles.obj --eye 0,0,9", "sky a" + wipe + " --map 1", "sky --a" + wipe,
	} {
		got := launch(t.Context(), line)
		expectMention(t, got.out+got.err, `a\x1b[2J`)
		if strings.ContainsFunc(got.out+got.err, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Errorf("%q: got %q and %q", line, got.out, got.err)
		}
	}
	if faces := drawn(t, "tiles.obj --eye 0,0,9").Faces; len(faces) != 1 || faces[0].Title != `a\x1b[2J` {
		t.Errorf("the drawing has %q", faces)
	}
}

func TestWhatIsTooLargeIsRefusedAtOnce(t *testing.T) {
	for line, want := range map[string]string{
		"sky --directions 1048577":              "from 1 to 1048576",
		"absorb a.csv --samples 65537":          "from 1 to 65536",
		"fisheye a.csv --eye 0,0,0 --size 8193": "from 2 to 8192",
		"fisheye a.csv --eye 0,0,0 --rings 401": "from 1 to 400",
	} {
		if got := launch(t.Context(), line); got.status != exitUsage || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestTheVersionNamesTheBuild(t *testing.T) {
	expectMention(t, succeed(t, "--version").out, runtime.Version())
}
