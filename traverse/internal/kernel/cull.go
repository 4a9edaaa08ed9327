package kernel

// CullBlock is the most rows that a Culler takes in one call.
const CullBlock = 512

// CullTest is what a Culler asks of each row.
type CullTest uint8

// The tests, and the columns that they read.
const (
	CullByCircle   CullTest = iota // x, y: in the circle
	CullByTriangle                 // x, y: in the triangle
	CullByView                     // x, y: in both
	CullByContact                  // x, y, radius: meets the circle
	CullByFacing                   // x, y, z of three corners: counter-clockwise from the eye
	CullSpheres                    // x, y, z, radius: may be inside the planes
	CullBoxes                      // x, y, z of the low and of the high corner: likewise
)

// Culler drops the rows that surely fail a test. Of those that it keeps, it marks the ones that
// rounding leaves in doubt. A row that is not finite, or has a negative radius, is always in doubt.
type Culler struct {
	Test    CullTest
	Columns [9][]float64

	Centre  [2]float64
	Radius  float64
	Corners [3][2]float64 // counter-clockwise
	Eye     [3]float64
	Weight  float64 // 1 if Eye is a point, 0 if it is the direction to an eye at infinity
	Planes  Planes

	First, Count int // the rows to test; Count is whole vectors, and at most CullBlock

	Found   int
	Doubts  int
	Kept    [CullBlock]int32
	Doubted [CullBlock / Width]uint8 // a bit for each row from First
}

// Cull tests a block of rows, and returns those kept, in order.
func (c *Culler) Cull(first, count int) []int32 {
	c.First, c.Count = first, count
	if vector { // not by run, which would move the culler to the heap
		cullVector(c)
	} else {
		cullPortable(c)
	}
	return c.Kept[:c.Found]
}

// InDoubt reports whether a row of the last block needs an exact test.
func (c *Culler) InDoubt(row int32) bool {
	i := int(row) - c.First
	return c.Doubted[i/Width]>>(i%Width)&1 != 0
}

func cullPortable(c *Culler) {
	c.Found, c.Doubts = 0, 0
	clear(c.Doubted[:c.Count/Width])
	end := c.First + c.Count
	xs, ys := c.Columns[0][:end], c.Columns[1][:end]
	x, y := c.Centre[0], c.Centre[1]
	switch c.Test {
	case CullByCircle:
		for row := c.First; row < end; row++ {
			c.note(row, EstimateReach(c.Radius, x-xs[row], y-ys[row]).verdict())
		}
	case CullByTriangle:
		for row := c.First; row < end; row++ {
			c.note(row, c.enclose(xs[row], ys[row]))
		}
	case CullByView:
		for row := c.First; row < end; row++ {
			if near := EstimateReach(c.Radius, x-xs[row], y-ys[row]).verdict(); near != 0 {
				c.note(row, near&c.enclose(xs[row], ys[row]))
			}
		}
	case CullByContact:
		for row := c.First; row < end; row++ {
			if radius := c.Columns[2][row]; radius < 0 {
				c.note(row, mayPass)
			} else {
				c.note(row, EstimateReach(c.Radius+radius, x-xs[row], y-ys[row]).verdict())
			}
		}
	case CullByFacing:
		for row := c.First; row < end; row++ {
			c.note(row, c.face(row))
		}
	case CullSpheres, CullBoxes:
		for row := c.First; row < end; row++ {
			c.note(row, c.inFrustum(row))
		}
	}
}

// A cullVerdict is bits, so that & joins tests without a branch. Zero surely fails.
type cullVerdict uint8

const (
	mayPass cullVerdict = 1 << iota
	mustPass
)

func (e Estimate) verdict() cullVerdict {
	var may, must cullVerdict // each 0 or 1, which compiles to no branch
	if !e.Negative() {
		may = 1
	}
	if e.Positive() {
		must = 1
	}
	return may*mayPass | must*mustPass
}

func (c *Culler) note(row int, v cullVerdict) {
	c.Kept[c.Found] = int32(row)
	c.Found += int(v & mayPass)
	if v == mayPass {
		i := uint(row - c.First)
		c.Doubted[i/Width] |= 1 << (i % Width)
		c.Doubts++
	}
}

func (c *Culler) enclose(x, y float64) cullVerdict {
	ax, ay := c.Corners[0][0]-x, c.Corners[0][1]-y
	bx, by := c.Corners[1][0]-x, c.Corners[1][1]-y
	cx, cy := c.Corners[2][0]-x, c.Corners[2][1]-y
	return EstimateCross(ax, ay, bx, by).verdict() &
		EstimateCross(bx, by, cx, cy).verdict() &
		EstimateCross(cx, cy, ax, ay).verdict()
}

func (c *Culler) face(row int) cullVerdict {
	at := &c.Columns
	x, y, z := at[0][row], at[1][row], at[2][row]
	return EstimateVolume(
		at[3][row]-x, at[4][row]-y, at[5][row]-z,
		at[6][row]-x, at[7][row]-y, at[8][row]-z,
		c.Eye[0]-float64(c.Weight*x), c.Eye[1]-float64(c.Weight*y), c.Eye[2]-float64(c.Weight*z),
	).verdict()
}
