//go:build !purego

package kernel

func classifyVector(w *Wavefront)
func visitNodesVector(w *Wavefront)
func visitPacketsVector(w *Wavefront)
func acceptHitsVector(w *Wavefront)
func descendVector(s *Search, r *Ray)
func startVector(l *Legs, w *Wavefront)
func endVector(l *Legs, w *Wavefront)
func evaluateVector(s *Splitter)
func partitionVector(s *Splitter)
