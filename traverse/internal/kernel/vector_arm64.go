//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

const instructionSet = "neon"

var vector = cpu.ARM64.HasASIMD
