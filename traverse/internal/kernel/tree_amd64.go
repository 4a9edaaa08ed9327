//go:build !purego

package kernel

func classifyVector(w *Wavefront)
func visitNodesVector(w *Wavefront)
func visitPacketsVector(w *Wavefront)
func acceptHitsVector(w *Wavefront)
func descendVector(s *Search, r *Ray)
func visitQuadricsVector(w *Wavefront)
func startVector(l *Legs, free, ready *Queue)
func crossVector(l *Legs, atWall, ready *Queue)
func endVector(l *Legs, ended *Queue)
func startMarchVector(m *March, w *Wavefront)
func stepMarchVector(m *March)
func evaluateVector(s *Splitter)
func partitionVector(s *Splitter)
