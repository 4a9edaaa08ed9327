//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

func stepVector(w *Walkers)
func fetchVector(w *Walkers)
func siftVector(w *Walkers)
func loadVector(c *Corners)
func boundVector(c *Corners, b *Boxes)
func spreadVector(s *Spreader)
func snapVector(s *Snapper)
func surveyVector(b *Boxes)
func trianglesVector(r *Rasteriser)
func discsVector(r *Rasteriser)
func paintVector(r *Rasteriser)
func projectVector(s *Screen)
func viewVector(s *Shader)
func outlineVector(s *Shader)
func enlistVector(s *Shader)
func scanVector(s *Shader)
func coverTrianglesVector(s *Shader)
func coverDiscsVector(s *Shader)
func chordsVector(s *Screen, q *Quadric)
func transmitVector(a *Adder)
func accrueVector(a *Adder)
func prefetchVector(address *int32)
func litVector(s *Screen)
func keepVector(s *Screen)
func ovalVector(s *Screen, o *Oval)
