package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// With this variable set the test binary is loadgen, also for the children of a report.
const asLoadgen = "GAZEGRID_BE_LOADGEN"

func TestMain(m *testing.M) {
	if os.Getenv(asLoadgen) == "" {
		m.Run()
		return
	}
	main()
}

func loadgen(t *testing.T, args ...string) (string, error) {
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(os.Environ(), asLoadgen+"=1")
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestCommands(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		args  []string
		want  string
		fails bool
	}{
		{[]string{"race", "-n", "500", "-e", "64", "-d", "4", "-r", "2"}, `(?s)map, 64 eyes by 4.*engine.*naive.*build.*objects/s.*peak memory`, false},
		{[]string{"race", "any", "-s", "crop,tree", "-n", "500", "-e", "64", "-t", "engine", "-w", "1,3"}, `(?s)crop.*tree.*engine +1 .*engine +3 `, false},
		{[]string{"race", "camera", "one-first", "-m", "../../docs/samples/barn.obj", "--y-up", "-e", "64", "-r", "1"}, `(?s)barn.obj of \d+ objects: camera, 8 x 8.*naive.*one-first, 64 gazes`, false},
		{[]string{"race", "-m", "../../docs/samples/trees.csv"}, `must have triangles`, true},
		{[]string{"race", "--y-up"}, `only a mesh file`, true},
		{[]string{"profile", "first", "-n", "500", "-e", "1000", "--duration", "10ms", "-o", dir}, `(?s)cpu.pprof.* cpu\n.*heap.pprof.* alloc_space`, false},
		{[]string{"save", filepath.Join(dir, "crop"), "-s", "crop", "-n", "50", "-e", "5"}, `--box 0,0,0,20,20,2.2 --walls periodic,periodic,absorptive`, false},
		{[]string{"tick", "tight", "-n", "500", "-r", "1"}, `(?s)tight crowd of 500.*cell list .*without branches.*the same [1-9]\d+ pairs`, false},
		{[]string{"soak", "-n", "1"}, `(?s)1 meshes.*SkyMap.*all +[1-9]\d+ +[1-9]\d+ +0 +0\n`, false},
		{[]string{"soak", "-n", "1", "--holes", "100"}, `error: [1-9]\d* gazes leaked`, true},
		{[]string{"tick", "-n", "5"}, `100 agents or more`, true},
		{[]string{"race", "-s", "moon"}, `crop.*forest`, true},
		{[]string{"race", "--objects=-5"}, `-5 objects`, true},
		{[]string{"race", "-n", "10", "-r", "0"}, `at least one run`, true},
	} {
		output, err := loadgen(t, c.args...)
		if (err != nil) != c.fails || !regexp.MustCompile(c.want).MatchString(output) {
			t.Errorf("%v: error %v, and output\n%s\nwant a match of %s", c.args, err, output, c.want)
		}
	}
}
