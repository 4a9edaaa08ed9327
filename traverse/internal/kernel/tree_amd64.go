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
func startRowsVector(l *Legs, free, ready *Queue)
func loadBundleVector(b *Bundle, w *Wavefront)
func boundBundleVector(b *Bundle, w *Wavefront)
func cullChildrenVector(b *Bundle, n *Node)
func meetChildVector(b *Bundle, n *Node)
func visitBundleVector(b *Bundle, w *Wavefront)
func alikeVector(b *Bundle)
