package race

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Workload is a kind of job.
type Workload string

// The workloads.
const (
	Map       Workload = "map"       // a sky watch over a lattice of eyes
	Scattered Workload = "scattered" // a sky watch from scattered eyes
	AnyHit    Workload = "any"       // unrelated gazes, to any opaque object
	FirstHit  Workload = "first"     // unrelated gazes, to the first opaque object
	OneAny    Workload = "one-any"   // as AnyHit, with a call for each gaze
	OneFirst  Workload = "one-first" // as FirstHit, with a call for each gaze
	Camera    Workload = "camera"    // gazes from one eye, in the order of an image's pixels
	Build     Workload = "build"     // the index
	Move      Workload = "move"      // the index, after all placings have moved
)

// Workloads lists those that every scene has: all but Move.
func Workloads() []Workload {
	return []Workload{Map, Scattered, AnyHit, FirstHit, OneAny, OneFirst, Camera, Build}
}

func (w Workload) firstHit() bool { return w == FirstHit || w == OneFirst || w == Camera }
func (w Workload) oneByOne() bool { return w == OneAny || w == OneFirst }

// Task is one workload on one world, with its inputs made.
//
// An answer is one number per eye or gaze: the transmittance added over the sky, the transmittance,
// or for a first hit -1 - index. So a gaze on which two tracers disagree changes it by about 1.
type Task struct {
	Workload Workload
	Size     int // eyes, gazes, or objects to index

	world   *scenes.World
	lattice traverse.Map
	eyes    *traverse.Eyes
	sky     *sky.Sky
	gazes   *traverse.Gazes
	camera  *scenes.Camera
	ticks   []soa.Placings
}

// NewTask makes the inputs for n eyes or gazes. Zero for n or directions is the usual number.
func NewTask(world *scenes.World, workload Workload, n, directions int) (*Task, error) {
	if n < 0 || directions < 0 {
		return nil, fmt.Errorf("%d eyes or gazes and %d directions: neither can be negative", n, directions)
	}
	t := &Task{Workload: workload, Size: cmp.Or(n, 1_000_000), world: world}
	switch workload {
	case Map:
		t.lattice = world.Map(n)
		t.Size = t.lattice.Len()
	case Scattered:
		t.eyes = world.Eyes(t.Size)
	case AnyHit, FirstHit, OneAny, OneFirst:
		t.gazes = world.Gazes(t.Size)
	case Camera:
		t.camera = world.Camera(t.Size)
		t.gazes = &traverse.Gazes{Dir: t.camera.Dirs}
		t.Size = t.camera.Dirs.Len()
	case Build:
		t.Size = world.Scene.Len()
	case Move:
		if t.Size = world.Scene.Placings.Len(); t.Size == 0 {
			return nil, errors.New("the scene has no placings to move")
		}
		t.ticks, t.gazes = ticksOf(world.Scene.Placings), world.Gazes(gazesAfterMoves)
	default:
		return nil, unknown("workload", workload, append(Workloads(), Move))
	}
	if workload == Map || workload == Scattered {
		t.sky = sky.Hemisphere(cmp.Or(directions, 64), sky.Openness)
	}
	return t, nil
}

func (t *Task) String() string {
	switch t.Workload {
	case Map, Scattered:
		return fmt.Sprintf("%s, %d eyes by %d directions", t.Workload, t.Size, t.gazesEach())
	case AnyHit, FirstHit:
		return fmt.Sprintf("%s hit, %d gazes", t.Workload, t.Size)
	case OneAny, OneFirst:
		return fmt.Sprintf("%s, %d gazes", t.Workload, t.Size)
	case Camera:
		return fmt.Sprintf("camera, %[1]d x %[1]d pixels", t.camera.Side)
	}
	return string(t.Workload)
}

// gazesEach is the number of gazes behind one answer.
func (t *Task) gazesEach() int {
	if t.sky == nil {
		return 1
	}
	return t.sky.Dirs.Len()
}

// work is the number of gazes in the task, or of objects to index.
func (t *Task) work() int64 { return int64(t.Size) * int64(t.gazesEach()) }

// origin is the place of one eye or the start of one gaze.
func (t *Task) origin(i int) soa.Vec {
	switch t.Workload {
	case Map:
		return t.lattice.Eye(t.world.Box, i)
	case Scattered:
		return t.eyes.At.At(i)
	case Camera:
		return t.camera.Eye
	}
	return t.gazes.From.At(i)
}

func (t *Task) answer(transmittance float64, index int) float64 {
	if t.Workload.firstHit() && index >= 0 && t.world.Mesh == nil { // a mesh numbers its objects differently
		return float64(-1 - index)
	}
	return transmittance
}

func unknown[Name ~string](what string, name Name, known []Name) error {
	var names []string
	for _, k := range slices.Sorted(slices.Values(known)) {
		names = append(names, string(k))
	}
	return fmt.Errorf("no %s is named %q; there are %s", what, name, strings.Join(names, ", "))
}
