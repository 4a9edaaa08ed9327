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
	startMarchVector    = startMarchPortable
	stepMarchVector     = stepMarchPortable
	evaluateVector      = evaluatePortable
	partitionVector     = partitionPortable
)
