package transport

// Moments are sums over blocks: of the scattered light that each has found, and of its square.
type Moments struct{ Sum, Squares float64 }

// Add adds those of more blocks.
func (m *Moments) Add(more Moments) { m.Sum, m.Squares = m.Sum+more.Sum, m.Squares+more.Squares }

// Variance returns that of the mean of so many blocks, which must be two or more.
func (m Moments) Variance(blocks int) float64 {
	n := float64(blocks)
	return max(m.Squares-m.Sum*m.Sum/n, 0) / (n * (n - 1))
}
