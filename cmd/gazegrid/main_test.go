package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/traverse"
)

// ball is a sphere that fills 30 degrees about the zenith of the origin.
const ball = "x,y,z,r\n0,0,2,1\n"

// inFolder moves the test to a new folder with the given names and contents.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

type result struct {
	status   int
	out, err string
}

func launch(ctx context.Context, line string) result {
	var out, err strings.Builder
	status := run(ctx, strings.Fields(line), newConsole(&out, &err, new(output.Files)))
	return result{status, out.String(), err.String()}
}

func succeed(t *testing.T, line string) result {
	t.Helper()
	r := launch(t.Context(), line)
	if r.status != 0 {
		t.Fatalf("%s: status %d: %s", line, r.status, r.err)
	}
	return r
}

// expectTable compares cells as text, or as numbers to within a tolerance.
func expectTable(t *testing.T, got string, tolerance float64, want ...string) {
	t.Helper()
	parse := func(table string) [][]string {
		rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		return rows
	}
	near := cmp.Comparer(func(a, b string) bool {
		x, errA := strconv.ParseFloat(a, 64)
		y, errB := strconv.ParseFloat(b, 64)
		return a == b || errA == nil && errB == nil && math.Abs(x-y) <= tolerance
	})
	if diff := cmp.Diff(parse(strings.Join(want, "\n")), parse(got), near); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func expectMention(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q lacks %q", got, want)
	}
}

func TestHelpListsTheCommandsAndFlags(t *testing.T) {
	expectMention(t, succeed(t, "").out, "cast")
	expectMention(t, succeed(t, "cast --help").out, "--gazes")
	for _, command := range []string{"sky", "cast", "absorb", "fisheye", "see", "outline"} {
		if help := succeed(t, command+" --help").out; strings.Contains(help, ".svg") != (command == "outline") {
			t.Errorf("the help of %s is wrong about .svg:\n%s", command, help)
		}
	}
}

func TestTheSummaryCountsATreeOnce(t *testing.T) {
	inFolder(t, "tree.csv", "x,y,h_m,hbase_m,crown_radius,dbh_cm\n0,0,9,4,1,30\n")
	expectMention(t, succeed(t, "sky tree.csv --map 1 --directions 1").err, "1 object, 4 gazes")
}

func TestRefusalsNameTheirCauseAndLeaveNoFile(t *testing.T) {
	inFolder(t, "ball.csv", ball, "bad.csv", "x,y,z,r\n0,0,tall,1\n", "old.csv", "old")
	for line, want := range map[string]result{
		"sky ball.csv":                                 {status: exitUsage, err: "--eyes FILE or --map STEP"},
		"sky ball.csv --map 1 --eyes ball.csv":         {status: exitUsage, err: "together"},
		"sky ball.csv --map 0":                         {status: exitUsage, err: "--map must be positive"},
		"sky ball.csv --map 1 --box 0,0,1":             {status: exitUsage, err: "not 3 numbers"},
		"sky ball.csv --map 1 --box 0,0,-1,1":          {status: exitUsage, err: "--box is empty"},
		"sky ball.csv --map 1 --walls p,x":             {status: exitUsage, err: `"x" is not`},
		"sky ball.csv --map 1 --directions 0":          {status: exitUsage, err: "--directions"},
		"sky ball.csv --eyes ball.csv -o a.png":        {status: exitUsage, err: "needs --map"},
		"cast ball.csv":                                {status: exitUsage, err: "--gazes"},
		"see ball.csv --range 0":                       {status: exitUsage, err: "--range must be positive"},
		"see ball.csv --range 1 --angle 361":           {status: exitUsage, err: "--angle"},
		"see ball.csv --range 1 -o a.svg":              {status: exitUsage, err: "must end in .csv"},
		"outline ball.csv --eye 1,2":                   {status: exitUsage, err: "--eye X,Y,Z"},
		"outline ball.csv --along 0,0,0":               {status: exitUsage, err: "no direction"},
		"outline ball.csv --eye 1,2,3 -o a.png":        {status: exitUsage, err: "must end in .csv or .svg"},
		"outline ball.csv --eye 1,2,3 -o a.svg":        {status: exitFailed, err: "only triangles"},
		"see ball.csv -o old.csv":                      {status: exitFailed, err: "ball.csv: line 1: the header lacks range"},
		"see bad.csv --obstacles old.csv -o old.csv":   {status: exitFailed, err: "it is an input"},
		"sky ball.csv --map 1e-9":                      {status: exitFailed, err: "--map: a step of 1e-09 makes"},
		"sky ball.csv --map 9":                         {status: exitFailed, err: "too coarse"},
		"sky ball.csv --map 1 --sky cloudy":            {status: exitFailed, err: "the sky cloudy is not"},
		"sky ball.csv --map 1 -o a.xls":                {status: exitUsage, err: "must end in .csv, .png, .asc or .tif"},
		"sky ball.csv --map 1 -o ./ball.csv":           {status: exitFailed, err: "it is an input"},
		"sky ball.csv --map 1 --stats ball.csv":        {status: exitFailed, err: "it is an input"},
		"sky ball.csv --map 1 -o a.csv -o no/a.csv":    {status: exitFailed, err: "cannot write no/a.csv"},
		"sky bad.csv --map 1 -o old.csv -o a.png":      {status: exitFailed, err: `bad.csv: line 2: z is "tall"`},
		"sky ball.csv --map 1 --walls r,a --slope 1,0": {status: exitFailed, err: "mirrors"},
	} {
		if got := launch(t.Context(), line); got.status != want.status || !strings.Contains(got.err, want.err) || got.out != "" {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 3 || contentOf(t, "old.csv") != "old" || contentOf(t, "ball.csv") != ball {
		t.Errorf("the folder has changed: %v", files)
	}
}

func TestAnInterruptKeepsTheOldOutput(t *testing.T) {
	inFolder(t, "ball.csv", ball, "old.csv", "old")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got := launch(ctx, "sky ball.csv --map 1 -o old.csv")
	if files, _ := os.ReadDir("."); got.status != exitInterrupted || len(files) != 2 || contentOf(t, "old.csv") != "old" {
		t.Errorf("got %+v and %v", got, files)
	}
}

func TestStatsCountTheWork(t *testing.T) {
	inFolder(t, "ball.csv", ball)
	r := succeed(t, "sky ball.csv --map 1 --directions 10 --workers 3 --stats s.json --cpuprofile cpu.pprof --quiet")
	var got study.Stats
	if err := json.Unmarshal([]byte(contentOf(t, "s.json")), &got); err != nil {
		t.Fatal(err)
	}
	got.ReadSeconds, got.BuildSeconds, got.TraceSeconds = 0, 0, 0
	if want := (study.Stats{Kernel: traverse.Kernel(), Workers: 3, Objects: 1, Gazes: 40}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if r.err != "" || contentOf(t, "cpu.pprof") == "" {
		t.Errorf("want silence and a profile; standard error has %q", r.err)
	}
}
