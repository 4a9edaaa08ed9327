package soa

// Profile is the outline of a crown as seen from the side.
type Profile uint8

// The profiles. All but Ellipsoidal are widest at a flat base.
const (
	Ellipsoidal  Profile = iota // two half ellipsoids that meet at the widest height
	Paraboloidal                // the radius falls as the square root of the distance below the top
	Conical                     // the radius falls evenly to a point at the top
	Cylindrical                 // the radius is the same at every height
)

// CrownRow is one tree crown. Its heights are z coordinates, not heights above the tree's foot.
type CrownRow struct {
	Profile                  Profile
	X, Y                     float64 // the stem
	Base, Widest, Top        float64 // only an Ellipsoidal crown reads Widest
	North, East, South, West float64 // the radii at the widest height
}

// Crowns are upright solids. Each level section is four quarters of ellipses, set by the four
// compass radii. Like any object a crown is opaque until [Matter.SetLAD] fills it with leaves.
// [CrownRow] explains the columns.
type Crowns struct {
	Profile                  []Profile
	X, Y                     []float64
	Base, Widest, Top        []float64
	North, East, South, West []float64
	Matter
}

// Len returns the number of crowns.
func (c *Crowns) Len() int { return len(c.X) }

// At returns one crown.
func (c *Crowns) At(row int) CrownRow {
	return CrownRow{
		Profile: c.Profile[row], X: c.X[row], Y: c.Y[row],
		Base: c.Base[row], Widest: c.Widest[row], Top: c.Top[row],
		North: c.North[row], East: c.East[row], South: c.South[row], West: c.West[row],
	}
}

// Add appends a crown and returns its row.
func (c *Crowns) Add(crown CrownRow) int {
	c.Profile = append(c.Profile, crown.Profile)
	c.X, c.Y = append(c.X, crown.X), append(c.Y, crown.Y)
	c.Base, c.Widest, c.Top = append(c.Base, crown.Base), append(c.Widest, crown.Widest), append(c.Top, crown.Top)
	c.North, c.East = append(c.North, crown.North), append(c.East, crown.East)
	c.South, c.West = append(c.South, crown.South), append(c.West, crown.West)
	return c.Len() - 1
}
