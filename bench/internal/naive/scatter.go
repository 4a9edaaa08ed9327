package naive

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// Scatterer follows one path of light at a time, backwards, in one band. Each path is absorbed whole or not at all.
type Scatterer struct {
	*World
	Optics *soa.Optics
	Band   int
	Watch  traverse.Watch
	Random *rand.Rand

	// Dirs are unit directions of the sky, and Fluxes the light across each beam.
	Dirs   []vec.V
	Fluxes []float64
}

// Scattered returns the mean of some paths for the scattered light on a plane, and its standard error.
func (s *Scatterer) Scattered(at, normal vec.V, paths int) (mean, standardError float64) {
	var sum, squares float64
	for range paths {
		light := s.path(at, normal.Unit())
		sum, squares = sum+light, squares+light*light
	}
	n := float64(paths)
	return sum / n, math.Sqrt((squares - sum*sum/n) / (n * (n - 1)))
}

func (s *Scatterer) path(at, normal vec.V) (light float64) {
	mirrored := vec.New(1, 1, 1)
	if s.room.axes[2].kind == boundary.Reflect {
		light = s.skylight(at, normal, vec.New(1, 1, -1))
	}
	for {
		gaze := traverse.Gaze{From: at.Vec(), Dir: s.cosine(normal).Vec(), Layers: s.Watch.Layers}
		gaze.Range = s.Watch.Reach / math.Hypot(gaze.Dir.X, gaze.Dir.Y)
		event, stopped := s.firstEvent(gaze)
		if !stopped {
			for i := 0; i < len(s.Dirs) && event.heading.Z < 0; i++ {
				light += s.Optics.Floor[s.Band] * s.Fluxes[i] * s.Dirs[i].Z
			}
			return light
		}
		mirrored.X *= math.Copysign(1, gaze.Dir.X*event.heading.X)
		mirrored.Y *= math.Copysign(1, gaze.Dir.Y*event.heading.Y)
		switch draw := s.Random.Float64(); {
		case draw < event.reflectance:
			normal = event.normal
		case draw < event.reflectance+event.transmittance:
			normal = event.normal.Times(-1)
		default:
			return light
		}
		at = event.at
		if light += s.skylight(at, normal, mirrored); s.room.axes[2].kind == boundary.Reflect {
			light += s.skylight(at, normal, vec.New(mirrored.X, mirrored.Y, -1))
		}
	}
}

// skylight estimates the light that comes straight from the sky to a plane, with the directions' signs changed.
func (s *Scatterer) skylight(at, normal, signs vec.V) float64 {
	i := s.Random.IntN(len(s.Dirs))
	dir := vec.New(s.Dirs[i].X*signs.X, s.Dirs[i].Y*signs.Y, s.Dirs[i].Z*signs.Z)
	if dir.Dot(normal) <= 0 {
		return 0
	}
	share, _ := s.Skylight(at.Vec(), dir.Vec(), s.Watch)
	return share * dir.Dot(normal) * s.Fluxes[i] * float64(len(s.Dirs))
}

func (s *Scatterer) cosine(normal vec.V) vec.V {
	for {
		if dir := vec.OnSphere(s.Random); s.Random.Float64() < dir.Dot(normal) {
			return dir
		}
	}
}

// An event is where a path is stopped, or else has left.
type event struct {
	at, heading, normal        vec.V
	reflectance, transmittance float64
}

// firstEvent lets each object on a gaze draw whether and where it would stop it. The nearest does.
func (s *Scatterer) firstEvent(gaze traverse.Gaze) (e event, stopped bool) {
	hits, end := s.trace(gaze, true)
	nearest, number := math.Inf(1), -1
	for i, hit := range hits {
		distance, draw := hit.Distance, s.Random.Float64()
		if s.objectOf(hit).lad > 0 {
			distance += hit.Length * math.Log(draw) / math.Log(hit.Transmittance)
		} else if hit.Distance <= s.Tolerance && hit.Transmittance > 0 { // it starts inside, and is stopped on its way out
			if distance += hit.Length; distance > end.Distance-s.Tolerance {
				continue
			}
		}
		if draw > hit.Transmittance && distance < nearest {
			nearest, number = distance, i
		}
	}
	if number < 0 {
		e = event{vec.V(end.At), vec.V(end.Dir), s.room.axes[2].across.Unit(), s.Optics.Floor[s.Band], 0}
		return e, end.Reason == traverse.Bottom
	}
	hit, shortened := hits[number], gaze
	shortened.Range = max(nearest, 1e-300)
	_, there := s.trace(shortened, false)
	e.at, e.heading = vec.V(there.At), vec.V(there.Dir)
	front, back, through := s.material(hit)
	switch o := s.objectOf(hit); {
	case o.lad > 0:
		e.normal, e.reflectance, e.transmittance = s.leaf(o.leaves, e.heading), (front+back)/2, through
	case hit.Shape == soa.Triangle || hit.Shape == soa.Disc:
		if e.normal, e.reflectance, e.transmittance = o.front, front, through; o.front.Dot(e.heading) > 0 {
			e.reflectance = back
		}
	case hit.Distance > s.Tolerance:
		n := s.skin(gaze, number, nearest)
		e.normal = vec.New(n.X*math.Copysign(1, gaze.Dir.X*e.heading.X), n.Y*math.Copysign(1, gaze.Dir.Y*e.heading.Y), n.Z*math.Copysign(1, gaze.Dir.Z*e.heading.Z))
		e.reflectance = front
	}
	if e.normal.Dot(e.heading) > 0 {
		e.normal = e.normal.Times(-1)
	}
	return e, true
}

func (s *Scatterer) material(hit traverse.Hit) (front, back, through float64) {
	if hit.Shape == soa.Terrain {
		return s.Optics.Floor[s.Band], 0, 0
	}
	row := s.Optics.MaterialOf(s.objectOf(hit).rank(), hit.Shape, hit.Index)
	if row < 0 {
		return 0, 0, 0
	}
	m := s.Optics.Materials[row]
	return m.Reflectance[s.Band], m.BackReflectance[s.Band], m.Transmittance[s.Band]
}

// described is an object with the normal of its front, if it is a surface.
type described struct {
	*object
	front vec.V
}

func (s *Scatterer) objectOf(hit traverse.Hit) described {
	is := func(o *object) bool {
		return o.shape == hit.Shape && o.index == hit.Index && o.placed == hit.Placed && o.placing == hit.Placing
	}
	for i := range s.surfaces {
		if is(s.surfaces[i].object) {
			return described{s.surfaces[i].object, s.surfaces[i].form.normal.Unit()}
		}
	}
	for i := range s.solids {
		if is(s.solids[i].object) {
			return described{object: s.solids[i].object}
		}
	}
	return described{object: &object{shape: soa.Terrain}}
}

// leaf draws the normal of one that a heading meets.
func (s *Scatterer) leaf(angles soa.LeafAngles, heading vec.V) vec.V {
	for {
		tilt, turn := s.Random.Float64()*math.Pi/2, s.Random.Float64()*2*math.Pi
		density := map[soa.LeafAngles]float64{
			soa.Spherical: 2 * math.Sin(tilt), soa.Horizontal: 2, soa.Vertical: 2, soa.Uniform: 1,
			soa.Planophile: 1 + math.Cos(2*tilt), soa.Erectophile: 1 - math.Cos(2*tilt),
			soa.Plagiophile: 1 - math.Cos(4*tilt), soa.Extremophile: 1 + math.Cos(4*tilt),
		}[angles]
		if fixed, is := map[soa.LeafAngles]float64{soa.Horizontal: 0, soa.Vertical: math.Pi / 2}[angles]; is {
			tilt = fixed
		}
		normal := vec.New(math.Sin(tilt)*math.Cos(turn), math.Sin(tilt)*math.Sin(turn), math.Cos(tilt))
		if 2*s.Random.Float64() < density*math.Abs(normal.Dot(heading)) {
			return normal
		}
	}
}

// skin returns the normal of a solid, as seen in any mirrors, from where two gazes beside one meet it.
// On a rare edge it is a poor guess.
func (s *Scatterer) skin(gaze traverse.Gaze, number int, distance float64) vec.V {
	dir := vec.V(gaze.Dir)
	u := dir.Cross(vec.New(1, 2, 3)).Unit()
	var tangents [2]vec.V
	for i, aside := range [...]vec.V{u, u.Cross(dir)} {
		moved := gaze
		moved.From = vec.V(gaze.From).Plus(aside.Times(s.Tolerance / 100)).Vec()
		hits, _ := s.trace(moved, true)
		if len(hits) <= number {
			return dir
		}
		tangents[i] = aside.Times(s.Tolerance / 100).Plus(dir.Times(hits[number].Distance - distance))
	}
	return tangents[0].Cross(tangents[1]).Unit()
}
