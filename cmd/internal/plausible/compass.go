package plausible

import "math"

// Site speaks up when the rasters lie elsewhere on Earth than the sun is worked out for.
func (c Checks) Site(latitude, longitude float64) {
	const near = 1.5 // degrees
	if at := c.Scene.Site; at != nil && at.DegreesFrom(latitude, longitude) > near {
		c.warnf("the site, from --site or the weather, is %g,%g, but its coordinate system puts the raster near latitude %.1f and longitude %.1f",
			latitude, longitude, at.Latitude, at.Longitude)
	}
}

// UnknownNorth speaks up when a coordinate system is stated whose north is not known.
func (c Checks) UnknownNorth() {
	if c.Scene.CoordinateSystem != nil && c.Scene.Site == nil {
		c.warnf("the raster's coordinate system does not tell where true north is, so +Y is taken for it; give the bearing of +Y as --north")
	}
}

// Radii speaks up when lopsided crowns are laid along the axes, and the compass is turned.
func (c Checks) Radii(north float64) {
	const slight = 5 // degrees
	for row := range sample(c.Scene.Crowns.Len()) {
		r := c.Scene.Crowns.At(row)
		if math.Abs(math.Remainder(north, 360)) >= slight && min(r.North, r.East, r.South, r.West) < max(r.North, r.East, r.South, r.West) {
			c.warnf("+Y has a bearing of %.3g, but the crowns' radii are laid along the axes, with rn_m along +Y; "+
				"if they were measured by the compass, turn x and y so that +Y is north", north)
			return
		}
	}
}
