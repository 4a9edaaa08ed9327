//go:build !neon

package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// These kernels also have twins of sixteen lanes, which make a whole workload at least 15% faster.
func init() {
	families["wide"] = []func(){Wide(triangles), Wide(discs), Wide(func() { listBodies("listFlat", kernel.Flat) })}
}
