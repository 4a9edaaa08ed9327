//go:build (amd64 || arm64) && !purego

package kernel

func clipVector(c *Clipper, s *Segments)
func sortEyesVector(s *Sorter)
func boundStripsVector(s *Strips)
func envelopeVector(e *Envelope)
func overColumnsVector(m *LineMarch, s *Segments)
func overCanopyVector(m *LineMarch, s *Segments)
func overTerrainVector(m *LineMarch, s *Segments)
func throughVoxelsVector(m *VoxelMarch, s *Segments)
func throughLiftedVector(m *VoxelMarch, s *Segments)
