package soa

// Ellipsoids are solids with their axes along x, y and z. Equal radii make a sphere.
// Like every solid, one without volume is allowed, and is never met.
type Ellipsoids struct {
	Centre, Radii Vecs
	Matter
}

// Len returns the number of ellipsoids.
func (e *Ellipsoids) Len() int { return e.Centre.Len() }

// Add appends an ellipsoid and returns its row.
func (e *Ellipsoids) Add(centre, radii Vec) int {
	e.Centre.Add(centre)
	e.Radii.Add(radii)
	return e.Len() - 1
}

// AddSphere appends a sphere and returns its row.
func (e *Ellipsoids) AddSphere(centre Vec, radius float64) int {
	return e.Add(centre, Vec{radius, radius, radius})
}

// Cones are round solids between two flat ends, along any axis. Equal radii make a cylinder, and a
// radius of zero a point.
type Cones struct {
	Base, Tip             Vecs // the centres of the two ends
	BaseRadius, TipRadius []float64
	Matter
}

// Len returns the number of cones.
func (c *Cones) Len() int { return c.Base.Len() }

// Add appends a cone and returns its row.
func (c *Cones) Add(base, tip Vec, baseRadius, tipRadius float64) int {
	c.Base.Add(base)
	c.Tip.Add(tip)
	c.BaseRadius = append(c.BaseRadius, baseRadius)
	c.TipRadius = append(c.TipRadius, tipRadius)
	return c.Len() - 1
}

// AddCylinder appends a cylinder and returns its row.
func (c *Cones) AddCylinder(base, tip Vec, radius float64) int {
	return c.Add(base, tip, radius, radius)
}

// Capsules are solids that hold all points within a radius of the line from A to B.
type Capsules struct {
	A, B   Vecs
	Radius []float64
	Matter
}

// Len returns the number of capsules.
func (c *Capsules) Len() int { return c.A.Len() }

// Add appends a capsule and returns its row.
func (c *Capsules) Add(a, b Vec, radius float64) int {
	c.A.Add(a)
	c.B.Add(b)
	c.Radius = append(c.Radius, radius)
	return c.Len() - 1
}

// Boxes are solids with sides of the lengths in Size along x, y and z, and then rotated about their centres.
// Rotation is optional: rows past its end turn nothing.
type Boxes struct {
	Centre, Size Vecs
	Rotation     []Rotation
	Matter
}

// Len returns the number of boxes.
func (b *Boxes) Len() int { return b.Centre.Len() }

// Add appends a box and returns its row.
func (b *Boxes) Add(centre, size Vec, rotation Rotation) int {
	row := b.Len()
	b.Centre.Add(centre)
	b.Size.Add(size)
	set(&b.Rotation, row, rotation)
	return row
}
