package sky

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// perez is the five parameters of one sky. See Perez, Seals and Michalsky, "All-Weather Model for Sky Luminance
// Distribution", Solar Energy 50(3), 1993, and its erratum.
type perez struct{ horizon, gradient, halo, haloWidth, backscatter float64 }

// perezClasses are where one class of clearness ends and the next begins.
var perezClasses = []float64{1.065, 1.23, 1.5, 1.95, 2.8, 4.5, 6.2}

// perezTable is the paper's table 1: by parameter, and then by class from overcast to clear.
var perezTable = [5][8][4]float64{{
	{1.3525, -0.2576, -0.2690, -1.4366}, {-1.2219, -0.7730, 1.4148, 1.1016}, {-1.1, -0.2515, 0.8952, 0.0156},
	{-0.5484, -0.6654, -0.2672, 0.7117}, {-0.6, -0.3566, -2.5, 2.325}, {-1.0156, -0.367, 1.0078, 1.4051},
	{-1, 0.0211, 0.5025, -0.5119}, {-1.05, 0.0289, 0.426, 0.359},
}, {
	{-0.767, 0.0007, 1.2734, -0.1233}, {-0.2054, 0.0367, -3.9128, 0.9156}, {0.2782, -0.1812, -4.5, 1.1766},
	{0.7234, -0.6219, -5.6812, 2.6297}, {0.2937, 0.0496, -5.6812, 1.8415}, {0.2875, -0.5328, -3.85, 3.375},
	{-0.3, 0.1922, 0.7023, -1.6317}, {-0.325, 0.1156, 0.7781, 0.0025},
}, {
	{2.8, 0.6004, 1.2375, 1}, {6.975, 0.1774, 6.4477, -0.1239}, {24.7219, -13.0812, -37.7, 34.8438},
	{33.3389, -18.3, -62.25, 52.0781}, {21, -4.7656, -21.5906, 7.2492}, {14, -0.9999, -7.1406, 7.5469},
	{19, -5, 1.2438, -1.9094}, {31.0625, -14.5, -46.1148, 55.375},
}, {
	{1.8734, 0.6297, 0.9738, 0.2809}, {-1.5798, -0.5081, -1.7812, 0.108}, {-5, 1.5218, 3.9229, -2.6204},
	{-3.5, 0.0016, 1.1477, 0.1062}, {-3.5, -0.1554, 1.4062, 0.3988}, {-3.4, -0.1078, -1.075, 1.5702},
	{-4, 0.025, 0.3844, 0.2656}, {-7.2312, 0.405, 13.35, 0.6234},
}, {
	{0.0356, -0.1246, -0.5718, 0.9938}, {0.2624, 0.0672, -0.219, -0.4285}, {-0.0156, 0.1597, 0.4199, -0.5562},
	{0.4659, -0.3296, -0.0876, -0.0329}, {0.0032, 0.0766, -0.0656, -0.1294}, {-0.0672, 0.4016, 0.3017, -0.4844},
	{1.0468, -0.3788, -2.4517, 1.4656}, {1.5, -0.6426, 1.8564, 0.5636},
}}

// perezOf takes the sun's zenith cosine, the days since the epoch, and W/m² across the beam and from the sky.
func perezOf(mu, days, direct, diffuse float64) perez {
	mu = min(max(mu, 0), 1)
	zenith := math.Acos(mu)
	cubed := 1.041 * zenith * zenith * zenith
	clearness := (1 + direct/diffuse + cubed) / (1 + cubed)
	class, _ := slices.BinarySearch(perezClasses, clearness)

	airMass := 1 / (mu + 0.15*math.Pow(93.885-zenith/degree, -1.253)) // Kasten, 1966
	outside := 1367 * (1 + 0.0334*math.Cos(2*math.Pi*(days-2.5)/365.26))
	// Beyond these bounds on the brightness the fit gives skies that are dark in places.
	dullest := 0.01
	if class >= 1 && class <= 4 {
		dullest = 0.2
	}
	brightness := min(max(airMass*diffuse/outside, dullest), 0.6)

	var x [5]float64
	for i := range x {
		k := &perezTable[i][class]
		x[i] = k[0] + k[1]*zenith + brightness*(k[2]+k[3]*zenith)
	}
	if c, d := &perezTable[2][0], &perezTable[3][0]; class == 0 {
		x[2] = math.Exp(math.Pow(brightness*(c[0]+c[1]*zenith), c[2])) - c[3]
		x[3] = d[2] + brightness*d[3] - math.Exp(brightness*(d[0]+d[1]*zenith))
	}
	return perez{horizon: x[0], gradient: min(x[1], 0), halo: x[2], haloWidth: x[3], backscatter: x[4]}
}

// radiance is relative. Both directions are units.
func (p perez) radiance(dir, sun soa.Vec) float64 {
	cos := min(max(dir.X*sun.X+dir.Y*sun.Y+dir.Z*sun.Z, -1), 1)
	gradation := 1 + p.horizon*math.Exp(p.gradient/dir.Z)
	indicatrix := 1 + p.halo*math.Exp(p.haloWidth*math.Acos(cos)) + p.backscatter*cos*cos
	return max(gradation*indicatrix, 0)
}
