//go:build !amd64 || purego

package kernel

const wide = false

var (
	trianglesWide = trianglesPortable
	discsWide     = discsPortable
	listFlatWide  = listPortable
)
