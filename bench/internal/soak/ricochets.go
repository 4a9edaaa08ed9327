package soak

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// Rooms names the ways in which [Ricochets] closes a room.
var Rooms = []string{"mesh", "wedge", "placed mesh", "placed walls", "boxes", "blocks"}

// Ricochets bounces shots around a closed room a few metres long, in a box with a given side, and counts those
// that leave it. Half of the shots are aimed at its corners, and half of the bounces go off at random.
func Ricochets(ctx context.Context, room string, side float64, bounces int, seed uint64) (escaped int, err error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	centre := vec.New(rng.Float64(), rng.Float64(), rng.Float64()).Times(side / 2).Plus(vec.New(side, side, side).Times(0.25))
	scene, corners := closedRoom(room, centre, soa.AxisAngle(vec.OnSphere(rng).Vec(), 360*rng.Float64()))
	if scene == nil {
		return 0, fmt.Errorf("there is no room %q", room)
	}
	walls := boundary.Absorptive(0, side)
	grid, err := traverse.Build(ctx, scene, boundary.Box{X: walls, Y: walls, Z: walls}, traverse.Options{})
	if err != nil {
		return 0, err
	}
	const bouncesOfAShot = 20
	for shot := 0; shot*bouncesOfAShot < bounces && ctx.Err() == nil; shot++ {
		from, dir := centre.Plus(vec.InBall(rng).Times(0.1)), vec.OnSphere(rng)
		if shot%2 == 0 {
			a, b := corners[rng.IntN(len(corners))], corners[rng.IntN(len(corners))]
			dir = a.Plus(b.Minus(a).Times(float64(shot/2%2) * rng.Float64())).Plus(dir.Times(side * 1e-8 * float64(rng.IntN(3)))).Minus(from)
		}
		end := grid.First(traverse.Gaze{From: from.Vec(), Dir: dir.Vec(), Normals: true})
		for range bouncesOfAShot {
			if end.Reason != traverse.Blocked {
				break
			}
			normal := vec.V(end.Normal)
			if dir = vec.V(end.Dir); rng.IntN(2) == 0 {
				dir = vec.OnSphere(rng)
			}
			if along := dir.Dot(normal); along < 0 {
				dir = dir.Minus(normal.Times(2 * along))
			}
			end = grid.Bounce(end, traverse.Gaze{Dir: dir.Vec(), Normals: true})
		}
		if end.Reason != traverse.Blocked || vec.V(end.At).Minus(centre).Length() > corners[0].Minus(centre).Length()*1.01 {
			escaped++
		}
	}
	return escaped, ctx.Err()
}

// closedRoom returns one around a centre, and its inner corners, the farthest first.
func closedRoom(room string, centre vec.V, rotation soa.Rotation) (*soa.Scene, []vec.V) {
	if room == "blocks" {
		rotation = soa.Rotation{}
	}
	x, y, z := rotation.Axes()
	place := func(v vec.V) vec.V {
		return centre.Plus(vec.V(x).Times(v.X)).Plus(vec.V(y).Times(v.Y)).Plus(vec.V(z).Times(v.Z))
	}
	half := [3]float64{4, 3, 1.5}
	var own, corners []vec.V
	for i := range 8 {
		own = append(own, vec.New(half[0]*float64(i&1*2-1), half[1]*float64(i&2-1), half[2]*float64(i&4/2-1)))
		if room == "wedge" && i&1 != 0 {
			own[i].Z = 0
		}
		corners = append(corners, place(own[i]))
	}
	addWall := func(to *soa.Scene, c []vec.V, wall int) {
		first, u, v := wall%2<<(wall/2), 1<<((wall/2+1)%3), 1<<((wall/2+2)%3)
		to.Triangles.Add(c[first].Vec(), c[first+u].Vec(), c[first+u+v].Vec())
		to.Triangles.Add(c[first].Vec(), c[first+u+v].Vec(), c[first+v].Vec())
	}
	scene := new(soa.Scene)
	for wall := range 6 {
		switch room {
		case "mesh", "wedge":
			addWall(scene, corners, wall)
		case "placed mesh", "placed walls":
			if wall == 0 || room == "placed walls" {
				scene.Prototypes = append(scene.Prototypes, new(soa.Scene))
				scene.Placings.Add(wall, centre.Vec(), rotation)
			}
			addWall(scene.Prototypes[len(scene.Prototypes)-1], own, wall)
		case "boxes":
			var middle [3]float64
			size := vec.Of(half).Times(2).Plus(vec.New(1, 1, 1)).Axes()
			middle[wall/2], size[wall/2] = float64(wall%2*2-1)*(half[wall/2]+0.25), 0.5
			scene.Boxes.Add(place(vec.Of(middle)).Vec(), vec.Of(size).Vec(), rotation)
		case "blocks":
			v := soa.SolidVoxels{Low: place(vec.New(-5, -4, -2.5)).Vec(), Cell: soa.Vec{X: 1, Y: 1, Z: 1}, NX: 10, NY: 8, NZ: 5}
			for cell := range v.Len() { // only those that share a face with the room
				outer := (1 - min(cell%10%9, 1)) + (1 - min(cell/10%8%7, 1)) + (1 - min(cell/80%4, 1))
				v.Kind = append(v.Kind, uint8(outer%2*(3-outer)))
			}
			scene.SolidVoxels = []soa.SolidVoxels{v}
		default:
			return nil, nil
		}
	}
	return scene, corners
}
