//go:build !purego

package kernel

func musterVector(l *Lookout)
func drawFlatVector(l *Lookout)
func drawSolidVector(l *Lookout)
func drawFullVector(l *Lookout)
func spotFlatVector(l *Lookout)
func spotSolidVector(l *Lookout)
func spotFullVector(l *Lookout)
func keyVector(k *Keyer)
func joinVector(j *Joiner)
