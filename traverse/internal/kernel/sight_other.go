//go:build !(amd64 || arm64) || purego

package kernel

var (
	boundBatchVector  = boundBatchPortable
	gatherFlatVector  = gatherPortable
	gatherSolidVector = gatherPortable
	gatherFullVector  = gatherPortable
	listFlatVector    = listPortable
	listSolidVector   = listPortable
	listFullVector    = listPortable
	keyVector         = keyPortable
	joinVector        = joinPortable
)
