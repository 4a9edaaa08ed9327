//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

const instructionSet = "avx2"

var vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
