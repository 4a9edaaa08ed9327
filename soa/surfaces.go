package soa

// Triangles are two-sided. Those that share corners bit for bit form a watertight mesh.
// A triangle without area is allowed, and is never met.
type Triangles struct {
	A, B, C Vecs
	Matter
}

// Len returns the number of triangles.
func (t *Triangles) Len() int { return t.A.Len() }

// Add appends a triangle and returns its row.
func (t *Triangles) Add(a, b, c Vec) int {
	t.A.Add(a)
	t.B.Add(b)
	t.C.Add(c)
	return t.Len() - 1
}

// Discs are flat, round and two-sided. A normal may have any length but zero.
type Discs struct {
	Centre, Normal Vecs
	Radius         []float64
	Matter
}

// Len returns the number of discs.
func (d *Discs) Len() int { return d.Centre.Len() }

// Add appends a disc and returns its row.
func (d *Discs) Add(centre, normal Vec, radius float64) int {
	d.Centre.Add(centre)
	d.Normal.Add(normal)
	d.Radius = append(d.Radius, radius)
	return d.Len() - 1
}
