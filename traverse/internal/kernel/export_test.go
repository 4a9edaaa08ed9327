//go:build (amd64 || arm64) && !purego

package kernel

import "testing"

// Both runs a function with the twins and then with the portable kernels.
func Both[T any](t *testing.T, run func() T) (twin, portable T) {
	if !vector {
		t.Skip("only the portable kernels run here")
	}
	twin = run()
	vector = false
	defer func() { vector = true }()
	return twin, run()
}
