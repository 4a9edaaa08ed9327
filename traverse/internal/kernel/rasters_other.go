//go:build !(amd64 || arm64) || purego

package kernel

var (
	clipVector          = clipPortable
	sortEyesVector      = sortEyesPortable
	boundStripsVector   = boundStripsPortable
	envelopeVector      = envelopePortable
	overColumnsVector   = overColumnsPortable
	overCanopyVector    = overCanopyPortable
	overTerrainVector   = overTerrainPortable
	throughVoxelsVector = throughVoxelsPortable
	throughLiftedVector = throughLiftedPortable
)
