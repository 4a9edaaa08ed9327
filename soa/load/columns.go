package load

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// columns is a list of columns. Those of a vector are its x, y and z.
type columns = []*table.Column

var (
	position = columns{
		metres("x", "easting", "pos x", "centre x", "center x", "cx", "x coord", "x coordinate", "point x"),
		metres("y", "northing", "pos y", "centre y", "center y", "cy", "y coord", "y coordinate", "point y"),
		metres("z", "pos z", "centre z", "center z", "cz", "z coord", "z coordinate", "point z"),
	}
	normal    = columns{number("nx", "normal x"), number("ny", "normal y"), number("nz", "normal z")}
	direction = columns{number("dx", "dir x", "direction x"), number("dy", "dir y", "direction y"), number("dz", "dir z", "direction z")}
	radii     = columns{metres("rx", "radius x"), metres("ry", "radius y"), metres("rz", "radius z")}
	point1    = columns{metres("x1"), metres("y1"), metres("z1")}
	point2    = columns{metres("x2"), metres("y2"), metres("z2")}
	point3    = columns{metres("x3"), metres("y3"), metres("z3")}
	endRadii  = columns{metres("r1", "radius 1"), metres("r2", "radius 2")}
	radius    = metres("r", "radius")

	sides         = columns{metres("sx", "size x"), metres("sy", "size y"), metres("sz", "size z")}
	capsuleRadius = metres("capsule_radius")
	blockSize     = metres("block_size")

	cellSides = columns{metres("cell_x"), metres("cell_y"), metres("cell_z")}

	pointClass  = number("classification", "class")
	returnCount = number("number_of_returns")
	gpsTime     = number("gps_time", "time", "t", "timestamp")
	gazeEnd     = label("end")
	shapeMet    = label("shape")

	fileName  = &table.Column{Name: "file", Aliases: []string{"file name"}, Text: true, ID: true}
	turn      = degrees("turn")
	scale     = number("scale")
	owner     = label("owner")
	ignore    = label("ignore")
	ignoreToo = label("ignore_too")

	transmit = &table.Column{Name: "transmit", Aliases: []string{"transmittance", "transmission"}, Unit: table.Share}
	lad      = &table.Column{Name: "lad", Aliases: []string{"leaf area density"}, Unit: table.Density}
	group    = label("group", "label")

	height      = metres("h_m", "h", "ht", "height", "tree height", "total height", "top height")
	crownBase   = metres("hbase_m", "hbase", "crown base", "crown base height", "height to crown base", "base height", "cbh", "hcb")
	widest      = metres("hmax_m", "hmax", "widest height")
	crownRadius = metres("crown_radius", "crown r", "crown_radi") // as a shapefile cuts it short
	compass     = columns{
		metres("rn_m", "rn", "radius north"),
		metres("re_m", "re", "radius east"),
		metres("rs_m", "rs", "radius south"),
		metres("rw_m", "rw", "radius west"),
	}
	diameter  = &table.Column{Name: "dbh_cm", Aliases: []string{"dbh", "diameter", "stem diameter", "trunk diameter"}, Unit: table.Centimetres}
	crownLAD  = &table.Column{Name: "crown_lad", Unit: table.Density}
	crownType = label("crown_type", "crown shape", "crown form")
	species   = label("species")

	objectID  = &table.Column{Name: "id", Aliases: []string{"id_tree"}, Text: true, ID: true}
	eyeID     = &table.Column{Name: "id", Aliases: []string{"name", "label", "eye", "sensor", "id sensor", "sensor id"}, Text: true, ID: true}
	tilt      = degrees("tilt")
	azimuth   = degrees("azimuth")
	gazeRange = metres("range", "max distance")
	weight    = number("weight", "w", "flux")

	month        = label("month")
	monthTotal   = &table.Column{Name: "Hrad", Aliases: []string{"global radiation", "radiation"}, Unit: table.Energy}
	diffuseShare = &table.Column{Name: "DGratio", Aliases: []string{"diffuse share", "diffuse fraction"}, Unit: table.Share}

	startTime    = label("time", "datetime", "timestamp")
	directNormal = number("dni", "direct normal irradiance")
	diffuseLevel = number("dhi", "diffuse horizontal irradiance")

	opticsGroup     = &table.Column{Name: "group", Aliases: []string{"label", "material", "species"}, Text: true, ID: true}
	band            = label("band", "waveband", "wavelength")
	reflectance     = &table.Column{Name: "reflectance", Aliases: []string{"reflect", "reflectivity", "albedo"}, Unit: table.Share}
	transmittance   = &table.Column{Name: "transmittance", Aliases: []string{"transmit", "transmission", "transmissivity"}, Unit: table.Share}
	backReflectance = &table.Column{Name: "back_reflectance", Aliases: []string{"reflectance back"}, Unit: table.Share}

	heading    = degrees("heading", "facing", "yaw")
	opening    = degrees("angle", "view angle", "fov", "field of view")
	agentRange = metres("range", "view range", "sight range", "view distance", "max distance")

	sceneColumns = slices.Concat(position, normal, radii, point1, point2, point3, endRadii, compass, sides, cellSides,
		columns{capsuleRadius, blockSize, fileName, turn, tilt, azimuth, scale, owner, reflectance},
		columns{radius, transmit, lad, group, height, crownBase, widest, crownRadius, diameter, crownLAD, crownType, species, objectID})
)

func metres(name string, aliases ...string) *table.Column {
	return &table.Column{Name: name, Aliases: aliases, Unit: table.Metres}
}

func degrees(name string, aliases ...string) *table.Column {
	return &table.Column{Name: name, Aliases: aliases, Unit: table.Degrees}
}

func number(name string, aliases ...string) *table.Column {
	return &table.Column{Name: name, Aliases: aliases}
}

func label(name string, aliases ...string) *table.Column {
	return &table.Column{Name: name, Aliases: aliases, Text: true}
}

func vectors(rows *table.Rows, c columns) soa.Vecs {
	return soa.Vecs{X: rows.Numbers(c[0]), Y: rows.Numbers(c[1]), Z: rows.Numbers(c[2])}
}

// given returns a cell of an optional column, and whether it has a value.
func given(column []float64, row int) (float64, bool) {
	if column == nil || math.IsNaN(column[row]) {
		return 0, false
	}
	return column[row], true
}

// withID adds the objects' ids to the columns that are to be read, unless there is doubt which they are.
func withID(t *table.Table, others ...*table.Column) columns {
	if t.HasOne(objectID) {
		return append(others, objectID)
	}
	return others
}

func refuseNegative(rows *table.Rows, cs ...*table.Column) error {
	for _, c := range cs {
		for row, value := range rows.Numbers(c) {
			if value < 0 {
				return rows.Errorf(row, "%s is %g; it cannot be negative", rows.Title(c), value)
			}
		}
	}
	return nil
}

func refuseZero(rows *table.Rows, vector columns) error {
	v := vectors(rows, vector)
	for row := range v.Len() {
		if v.At(row) == (soa.Vec{}) {
			return rows.Errorf(row, "%s, %s and %s are all zero, which is no direction", vector[0].Name, vector[1].Name, vector[2].Name)
		}
	}
	return nil
}

// ambiguous tells a column of owners that a table has twice. Such a table may be meant for a scene without any.
func ambiguous(t *table.Table, c *table.Column) bool {
	return (c == owner || c == ignore || c == ignoreToo) && !t.HasOne(c)
}
