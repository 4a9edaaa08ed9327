// Package machine names the computer that a figure was measured on, and reads its peak memory.
package machine

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/gazegrid/gazegrid/traverse"
)

// Describe returns one line on the processor, the system and the kernels in use.
func Describe() string {
	cpu := cpuid.CPU
	return fmt.Sprintf("%s (family %d, model %d), %d threads, L2 %d KiB, L3 %d MiB; %s/%s, %s, %s kernels",
		cpu.BrandName, cpu.Family, cpu.Model, runtime.GOMAXPROCS(0), cpu.Cache.L2>>10, cpu.Cache.L3>>20,
		runtime.GOOS, runtime.GOARCH, runtime.Version(), traverse.Kernel())
}

// PeakBytes returns the most memory that this process has had resident. Where the system does not
// tell, it is what the Go runtime has reserved, which leaves out Embree.
func PeakBytes() int64 {
	// Unlike getrusage, this figure does not start from the parent's peak in a child process.
	if status, err := os.ReadFile("/proc/self/status"); err == nil {
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes int64
		if _, err := fmt.Sscan(rest, &kibibytes); err == nil {
			return kibibytes << 10
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.Sys)
}
