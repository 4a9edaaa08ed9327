package crs

import (
	"math"
	"testing"
)

// The wanted places are PROJ's.
func TestPlacesAreThoseOfPROJ(t *testing.T) {
	for _, c := range []struct {
		code int
		x, y float64
		want Place
	}{
		{2056, 2590528, 1206410, Place{47.010, 7.315, -0.09, 1.000}},
		{2154, 188615, 6721512, Place{47.396, -3.788, -4.93, 0.999}},
		{2263, 1116257, 292308, Place{40.968, -73.522, 0.31, 1.000}},
		{3035, 3165896, 4352431, Place{60.678, -11.457, -18.43, 1.000}},
		{3413, -592234, -1162326, Place{78.000, -72.000, -27.00, 0.981}},
		{3832, 743948, 1793182, Place{16.002, 156.683, 0.00, 1.040}},
		{3857, -8015003, 1922222, Place{17.012, -72.000, 0.00, 1.052}},
		{5070, -972742, 1877392, Place{39.392, -107.426, -7.02, 1.009}},
		{6677, -56958, -164895, Place{34.512, 139.213, -0.35, 1.000}},
		{27700, 172101, 741016, Place{56.506, -5.704, -3.09, 1.000}},
		{28992, 88382, 503929, Place{52.520, 4.406, -0.78, 1.000}},
		{32632, 414716, 5583794, Place{50.400, 7.800, -0.92, 1.000}},
		{32755, 386650, 6458935, Place{-32.000, 145.800, 0.64, 1.000}},
	} {
		got, known := OfCode(c.code).Locate(c.x, c.y)
		if !known || Apart(got.Latitude, got.Longitude, c.want.Latitude, c.want.Longitude) > 0.35 ||
			math.Abs(got.North-c.want.North) > 0.3 || math.Abs(got.Stretch-c.want.Stretch) > 0.02 {
			t.Errorf("EPSG:%d: got %+v, want %+v", c.code, got, c.want)
		}
	}
}

func TestASystemIsKnownByItsParametersAndNotByItsName(t *testing.T) {
	const longIsland = `PROJCS["Web Mercator in metres",GEOGCS["g",DATUM["d",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],
		UNIT["Degree",0.0174532925199433]],PROJECTION["Lambert_Conformal_Conic"],PARAMETER["False_Easting",984250.0],PARAMETER["False_Northing",0.0],
		PARAMETER["Central_Meridian",-74.0],PARAMETER["Standard_Parallel_1",41.0333333333333],PARAMETER["Standard_Parallel_2",40.6666666666667],
		PARAMETER["Latitude_Of_Origin",40.1666666666667],UNIT["US survey foot",0.304800609601219]]`
	s := OfWKT(longIsland)
	if math.Abs(s.SideUnit-SurveyFoot) > 1e-9 || !s.Agrees(OfCode(2263), 1e6, 2e5) || s.Agrees(OfCode(2260), 1e6, 2e5) {
		t.Errorf("got %+v", s)
	}
}

func TestZonesAndDatumsAreToldApart(t *testing.T) {
	for other, want := range map[int]bool{32632: true, 25832: true, 32633: false, 23032: false} {
		if got := OfCode(32632).Agrees(OfCode(other), 512000, 5412000); got != want {
			t.Errorf("EPSG:%d agrees: %v", other, got)
		}
	}
	if _, known := OfCode(99999).Locate(0, 0); known {
		t.Error("an unknown code has a place")
	}
}
