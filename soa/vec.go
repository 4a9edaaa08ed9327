package soa

// Vec is a point or a direction. X is east, Y north and Z up.
type Vec struct{ X, Y, Z float64 }

// Vecs holds points or directions as three columns of equal length.
type Vecs struct{ X, Y, Z []float64 }

// Len returns the number of rows.
func (c *Vecs) Len() int { return len(c.X) }

// At returns one row.
func (c *Vecs) At(row int) Vec { return Vec{c.X[row], c.Y[row], c.Z[row]} }

// Set replaces one row.
func (c *Vecs) Set(row int, v Vec) { c.X[row], c.Y[row], c.Z[row] = v.X, v.Y, v.Z }

// Add appends a row.
func (c *Vecs) Add(v Vec) {
	c.X, c.Y, c.Z = append(c.X, v.X), append(c.Y, v.Y), append(c.Z, v.Z)
}
