//go:build (amd64 || arm64) && !purego

package kernel

func boundBatchVector(l *Neighbourhood)
func gatherFlatVector(l *Neighbourhood)
func gatherSolidVector(l *Neighbourhood)
func gatherFullVector(l *Neighbourhood)
func listFlatVector(l *Neighbourhood)
func listSolidVector(l *Neighbourhood)
func listFullVector(l *Neighbourhood)
func keyVector(k *Keyer)
func joinVector(j *Joiner)
