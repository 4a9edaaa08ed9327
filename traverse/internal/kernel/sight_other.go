//go:build !amd64 || purego

package kernel

var (
	musterVector    = musterPortable
	drawFlatVector  = drawPortable
	drawSolidVector = drawPortable
	drawFullVector  = drawPortable
	spotFlatVector  = spotPortable
	spotSolidVector = spotPortable
	spotFullVector  = spotPortable
	keyVector       = keyPortable
	joinVector      = joinPortable
)
