package play

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var wallNames = []string{"absorptive", "reflective", "periodic"}

func TestTheFieldOfViewHoldsWhatIsInRangeAndAngle(t *testing.T) {
	v := visit(t)
	objects := answerTo[field](v, "/api/objects", "")
	const count, question = 5000, `{"count":5000,"eye":[90,85],"heading":40,"angle":100,"range":35%s}`
	images := func(wall string, at float64) []float64 {
		return map[string][]float64{"absorptive": {at}, "reflective": {at, 2*side - at}, "periodic": {at, at + side}}[wall]
	}
	expected := func(wallX, wallY string, angle float64) (rows []int32) {
		for row := range count {
			for _, x := range images(wallX, objects.X[row]) {
				for _, y := range images(wallY, objects.Y[row]) {
					off := math.Remainder(math.Atan2(y-85, x-90)*180/math.Pi-40, 360)
					if math.Hypot(x-90, y-85) <= 35 && math.Abs(off) <= angle/2 {
						rows = append(rows, int32(row))
					}
				}
			}
		}
		return slices.Compact(rows)
	}
	expect := func(what string, got, want []int32) {
		if slices.Sort(got); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("%s: got %d objects, want %d others", what, len(got), len(want))
		}
	}

	classic := answerTo[fieldAnswer](v, "/api/field", fmt.Sprintf(question, ""))
	expect("circle", classic.InCircle, expected("absorptive", "absorptive", 360))
	expect("triangle", classic.Seen, expected("absorptive", "absorptive", 100))
	for _, x := range wallNames {
		for _, y := range wallNames {
			walls := fmt.Sprintf(`,"walls":[%q,%q]`, x, y)
			expect(walls, answerTo[fieldAnswer](v, "/api/field", fmt.Sprintf(question, walls)).Seen, expected(x, y, 100))
		}
	}
}

func walkOf(v visitor, eye, aim point, wallX, wallY string) gazeAnswer {
	v.Helper()
	return answerTo[gazeAnswer](v, "/api/gaze",
		fmt.Sprintf(`{"eye":[%g,%g],"aim":[%g,%g],"range":150,"walls":[%q,%q]}`, eye[0], eye[1], aim[0], aim[1], wallX, wallY))
}

func TestAGazeEndsBouncesOrWraps(t *testing.T) {
	v := visit(t)
	for wall, want := range map[string]string{
		"absorptive": "side at 100.0, 68.0 after 18 voxels and walls at [88]",
		"reflective": "range at 38.0, 68.0 after 31 voxels and walls at [88]",
		"periodic":   "range at 62.0, 68.0 after 31 voxels and walls at [88]",
	} {
		a := walkOf(v, point{12, 68}, point{13, 68}, wall, "absorptive")
		var distances []float64
		for _, c := range a.Crossings {
			distances = append(distances, c.Distance)
		}
		got := fmt.Sprintf("%s at %.1f, %.1f after %d voxels and walls at %.0f", a.End.Reason, a.End.At[0], a.End.At[1], len(a.Voxels), distances)
		if got != want {
			t.Errorf("%s: got %s, want %s", wall, got, want)
		}
	}
}

func TestLeavesDimAGazeAndRockStopsIt(t *testing.T) {
	v := visit(t)
	if a := walkOf(v, point{52, 40}, point{52, 41}, "absorptive", "absorptive"); len(a.Hits) != 1 || math.Abs(a.Hits[0].Light-math.Exp(-0.5*leafDensity*18)) > 1e-6 {
		t.Errorf("through the middle of the leaves, got %+v", a.Hits)
	}
	if a := walkOf(v, point{58, 70}, point{58, 71}, "absorptive", "absorptive"); a.End.Reason != "blocked" || math.Abs(a.End.Distance-5) > 1e-6 {
		t.Errorf("at the rock, got %+v", a.End)
	}
}

func TestTheDoorStopsAGazeUntilItOpens(t *testing.T) {
	v := visit(t)
	// Open by 40 degrees it points north, 1 thick, from 40,36.
	for open, want := range map[int]string{40: "blocked at 9.5 by [-1]", 90: "range at 12.0 by []"} {
		a := answerTo[gazeAnswer](v, "/api/gaze", fmt.Sprintf(`{"eye":[30,42],"aim":[31,42],"range":12,"door":%d}`, open))
		var balls []int
		for _, h := range a.Hits {
			balls = append(balls, h.Ball)
		}
		if got := fmt.Sprintf("%s at %.1f by %d", a.End.Reason, a.End.Distance, balls); got != want {
			t.Errorf("open by %d: got %s, want %s", open, got, want)
		}
	}
}

// Round numbers put many of these gazes on walls and through corners.
func TestTheVoxelsCoverTheGazeUpToItsEnd(t *testing.T) {
	v, random := visit(t), rand.New(rand.NewPCG(3, 4))
	anywhere := func() point { return point{float64(10 * random.IntN(11)), float64(10 * random.IntN(11))} }
	for range 2000 {
		eye, aim, wallX, wallY := anywhere(), anywhere(), wallNames[random.IntN(3)], wallNames[random.IntN(3)]
		a, covered := walkOf(v, eye, aim, wallX, wallY), 0.0
		for _, step := range a.Voxels {
			covered += math.Hypot(step.To[0]-step.From[0], step.To[1]-step.From[1])
		}
		if math.Abs(covered-a.End.Distance) > 1e-3 {
			t.Fatalf("%v to %v, %s and %s: the voxels cover %g of %+v", eye, aim, wallX, wallY, covered, a.End)
		}
	}
}

func TestEachWallOnTheWayIsListedOnce(t *testing.T) {
	v, random := visit(t), rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		eye, aim := point{float64(1 + random.IntN(99)), float64(1 + random.IntN(99))}, point{float64(5 * random.IntN(21)), float64(5 * random.IntN(21))}
		a := walkOf(v, eye, aim, "periodic", "reflective")
		length := math.Hypot(aim[0]-eye[0], aim[1]-eye[1])
		want := 0
		for axis := 0; axis < 2 && length > 0; axis++ {
			unfolded := eye[axis] + (aim[axis]-eye[axis])*(a.End.Distance-1e-3)/length
			want += int(math.Abs(math.Floor(unfolded / side)))
		}
		if len(a.Crossings) != want {
			t.Fatalf("%v to %v: got %+v, want %d walls", eye, aim, a.Crossings, want)
		}
	}
}

func TestTheDieIsClosedAndFacesOutwards(t *testing.T) {
	v := visit(t)
	if inside := answerTo[dieAnswer](v, "/api/faces", `{"eye":[0,0,0]}`); len(inside.Front) != 0 {
		t.Errorf("from its centre, got the front faces %v", inside.Front)
	}
	// Face on, the eye sees a side with its four bevels and four corners, inside an octagon.
	for _, eye := range []string{"[9,0,0]", "[-9,0,0]", "[0,9,0]", "[0,-9,0]", "[0,0,9]", "[0,0,-9]"} {
		if a := answerTo[dieAnswer](v, "/api/faces", `{"eye":`+eye+`}`); len(a.Front) != 2+4*2+4 || len(a.Outline) != 8 {
			t.Errorf("from %s, got %d faces and %d edges", eye, len(a.Front), len(a.Outline))
		}
	}
}

func TestOppositeSidesOfTheDieAddUpToSeven(t *testing.T) {
	var pips [3]int
	for _, p := range answerTo[die](visit(t), "/api/die", "").Pips {
		pips[slices.IndexFunc(p.Centre[:], func(at float64) bool { return math.Abs(at) == 1 })]++
	}
	if pips != [3]int{7, 7, 7} {
		t.Errorf("got %v", pips)
	}
}
