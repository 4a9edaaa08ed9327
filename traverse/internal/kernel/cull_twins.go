//go:build (amd64 || arm64) && !purego

package kernel

func cullVector(c *Culler) {
	switch c.Test {
	case CullByCircle:
		cullByCircleVector(c)
	case CullByTriangle:
		cullByTriangleVector(c)
	case CullByView:
		cullByViewVector(c)
	case CullByContact:
		cullByContactVector(c)
	case CullByFacing:
		cullByFacingVector(c)
	case CullSpheres:
		cullSpheresVector(c)
	case CullBoxes:
		cullBoxesVector(c)
	}
}

//go:noescape
func cullByCircleVector(c *Culler)

//go:noescape
func cullByTriangleVector(c *Culler)

//go:noescape
func cullByViewVector(c *Culler)

//go:noescape
func cullByContactVector(c *Culler)

//go:noescape
func cullByFacingVector(c *Culler)

//go:noescape
func cullSpheresVector(c *Culler)

//go:noescape
func cullBoxesVector(c *Culler)
