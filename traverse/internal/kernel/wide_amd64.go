//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// VBMI2 is not used. It rules out the first processors with AVX-512, which slow their clock for it.
var wide = vector && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI2

func trianglesWide(r *Rasteriser)
func discsWide(r *Rasteriser)
func listFlatWide(l *Neighbourhood)
