package trace

import (
	"testing"
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

func TestVectorsStartOnCacheLines(t *testing.T) {
	if kernel.Name() == "portable" {
		t.Skip("only the twins need it")
	}
	b := new(Batcher)
	for name, address := range map[string]unsafe.Pointer{
		"the first ray": unsafe.Pointer(&b.wavefront.Rays[0]), "the second": unsafe.Pointer(&b.wavefront.Rays[1]),
		"the fan": unsafe.Pointer(&b.fan), "the bundle": unsafe.Pointer(&b.bundle), "the march": unsafe.Pointer(&b.marcher),
	} {
		if offset := (uintptr(address) - uintptr(unsafe.Pointer(b))) % line; offset != 0 {
			t.Errorf("%s is %d bytes into a line", name, offset)
		}
	}
	if lines := unsafe.Sizeof(kernel.Ray{}) / line; lines%2 == 0 {
		t.Errorf("a ray is %d lines long, so rays share cache sets", lines)
	}
}
