//go:build !(amd64 || arm64) || purego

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
	loadBundleVector    = loadBundlePortable
	boundBundleVector   = boundBundlePortable
	cullChildrenVector  = cullChildrenPortable
	meetChildVector     = meetChildPortable
	visitBundleVector   = visitBundlePortable
	startRowsVector     = startPortable
	alikeVector         = alikePortable
	startFanVector      = startFanPortable
	visitFanVector      = visitFanPortable
	endFanVector        = endFanPortable
	evaluateVector      = evaluatePortable
	partitionVector     = partitionPortable
)

func affineVector(a *Affine)                      { affinePortable(a) }
func passVector(p *Passage, parked, ready *Queue) { passPortable(p, parked, ready) }
func walkBlocksVector(b *BlockWalker)             { walkBlocksPortable(b) }
