package bench_test

import (
	"os"
	"runtime/debug"
	"testing"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the tests build thousands of small grids
	os.Exit(m.Run())
}

// long skips a test of millions of paths or gazes, unless GAZEGRID_LONG is set, as it is in CI.
func long(t *testing.T) {
	t.Helper()
	if os.Getenv("GAZEGRID_LONG") == "" {
		t.Skip("set GAZEGRID_LONG=1 to run it")
	}
}
