//go:build !amd64 || purego

package kernel

var (
	classifyVector      = classifyPortable
	visitNodesVector    = visitNodesPortable
	visitPacketsVector  = visitPacketsPortable
	acceptHitsVector    = acceptHitsPortable
	descendVector       = descendPortable
	visitQuadricsVector = visitQuadricsPortable
	crossVector         = crossPortable
	startVector         = startPortable
	endVector           = endPortable
	evaluateVector      = evaluatePortable
	partitionVector     = partitionPortable
)
