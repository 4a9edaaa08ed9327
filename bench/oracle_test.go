package bench_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/traverse"
)

// How far the engine may move a gaze against the scene, as a share of the box and the path. It is
// ten times the step of the walk's fixed point, and five times that of a sweep's float32.
const walkPrecision, sweepPrecision = 2e-8, 1e-6

// sharePrecision allows for light kept in float32.
const sharePrecision = 2e-6

// answer is what a tracer says of one gaze.
type answer struct {
	facts   string // what was met, in order, and why the gaze ended
	lengths []float64
	shares  []float64 // transmittances and unit vectors
}

func endAnswer(end traverse.End) answer {
	a := answer{
		facts:   fmt.Sprintf("%v %v %d %v %d", end.Reason, end.Shape, end.Index, end.Placed, end.Placing),
		lengths: []float64{end.Distance},
		shares:  []float64{end.Transmittance},
	}
	switch end.Reason {
	case traverse.Trapped: // on a wall, and no rule says on which side of it
	case traverse.Outside, traverse.Invalid:
		a.lengths = append(a.lengths, end.At.X, end.At.Y, end.At.Z)
	default:
		a.lengths = append(a.lengths, end.At.X, end.At.Y, end.At.Z)
		a.shares = append(a.shares, end.Dir.X, end.Dir.Y, end.Dir.Z)
	}
	return a
}

func walkAnswer(hits []traverse.Hit, end traverse.End) answer {
	// A gaze may enter two copies of one wrapped solid at once, and no rule orders those.
	twins := func(a, b traverse.Hit) bool {
		return a.Shape == b.Shape && a.Index == b.Index && a.Placing == b.Placing && near(a.Distance, b.Distance, 1e-9)
	}
	for i := 0; i < len(hits); {
		n := 1
		for i+n < len(hits) && twins(hits[i], hits[i+n]) {
			n++
		}
		slices.SortFunc(hits[i:i+n], func(a, b traverse.Hit) int { return cmp.Compare(a.Length, b.Length) })
		i += n
	}
	a := endAnswer(end)
	for _, hit := range hits {
		a.facts += fmt.Sprintf(", %v %d %v %d", hit.Shape, hit.Index, hit.Placed, hit.Placing)
		a.lengths = append(a.lengths, hit.Distance, hit.Length, hit.At.X, hit.At.Y, hit.At.Z)
		a.shares = append(a.shares, hit.Transmittance)
	}
	return a
}

// oracle judges answers by their backward error: an answer is right if it is the true one for a gaze
// that starts within the precision of the one asked. That excuses a graze, and nothing else.
//
// Grazes must be rare, or the check would be empty. Those that are exact ties do not count: round
// scenes are full of them, and the reference does not settle them.
type oracle struct {
	t         testing.TB
	truth     func(traverse.Gaze) answer
	size      float64 // of the box
	precision float64

	checked, grazes int
}

const (
	tiePrecision = 1e-11 // is the reference's own
	leastJump    = 1e-3  // of a share; a gaze that a nudge changes by more is at an edge
)

func newOracle(t testing.TB, size, precision float64, truth func(traverse.Gaze) answer) *oracle {
	o := &oracle{t: t, truth: truth, size: size, precision: precision}
	t.Cleanup(func() {
		if !t.Failed() && (o.checked == 0 || o.grazes > o.checked/100) {
			t.Errorf("%d of %d answers passed only as grazes", o.grazes, o.checked)
		}
	})
	return o
}

// check compares each named answer for one gaze with the truth.
func (o *oracle) check(gaze traverse.Gaze, answers map[string]answer) {
	o.t.Helper()
	truth := o.truth(gaze)
	slack := o.precision * o.size
	if len(truth.lengths) > 0 {
		slack += o.precision * truth.lengths[0]
	}
	ties := sync.OnceValue(func() []answer { return o.nudged(gaze, tiePrecision*o.size) })
	nearby := sync.OnceValue(func() []answer { return append(o.nudged(gaze, slack), ties()...) })
	for name, got := range answers {
		o.checked++
		if got.among([]answer{truth}, slack) {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(nearby()), func(a answer) bool { return a.facts != got.facts })
		otherFacts := len(alike) > 0 && len(alike) < len(nearby())
		if !otherFacts && !got.among(alike, slack) {
			o.t.Fatalf("%s, gaze %+v\n got %v\nwant %v", name, gaze, got, truth)
		}
		if (otherFacts || truth.jumpsTo(got)) && !slices.ContainsFunc(ties(), truth.jumpsTo) {
			o.grazes++
			o.t.Logf("%s passes only as a graze: %+v\n got %v\nwant %v", name, gaze, got, truth)
		}
	}
}

// nudged returns the truths for a gaze and for those that start a step away, along axes and diagonals.
// Only a gaze that is also turned can hit a surface that the first runs along.
func (o *oracle) nudged(gaze traverse.Gaze, step float64) (truths []answer) {
	from, heading := vec.V(gaze.From), vec.V(gaze.Dir).Unit()
	for i := range 3 * 3 * 3 {
		aside := vec.New(float64(i%3-1), float64(i/3%3-1), float64(i/9-1)).Times(step)
		nudged := gaze
		nudged.From = from.Plus(aside).Vec()
		truths = append(truths, o.truth(nudged))
		if i%2 == 0 && heading.Length() > 0 {
			crossing := float64(i+1) / 27 // where it crosses the first, as a share of the box
			nudged.From, nudged.Dir = from.Plus(aside.Times(crossing)).Vec(), heading.Minus(aside.Times(1/o.size)).Vec()
			truths = append(truths, o.truth(nudged))
		}
	}
	return truths
}

// jumpsTo says whether there is an edge between two answers.
func (a answer) jumpsTo(b answer) bool {
	return a.facts != b.facts || !slices.EqualFunc(a.shares, b.shares, func(x, y float64) bool { return near(x, y, leastJump) })
}

// among says whether the answer has the facts of the truths, and each number within their span.
func (a answer) among(truths []answer, slack float64) bool {
	if len(truths) == 0 || a.facts != truths[0].facts {
		return false
	}
	within := func(numbers func(answer) []float64, slack float64) bool {
		for i, got := range numbers(a) {
			low, high := math.Inf(1), math.Inf(-1)
			for _, truth := range truths {
				low, high = min(low, numbers(truth)[i]), max(high, numbers(truth)[i])
			}
			if !(got >= low-slack && got <= high+slack) {
				return false
			}
		}
		return true
	}
	return within(func(a answer) []float64 { return a.lengths }, slack) &&
		within(func(a answer) []float64 { return a.shares }, sharePrecision)
}

// verdict notes what an oracle says, and does not pass it on.
type verdict struct {
	testing.TB
	failed  bool
	cleanup func()
}

func (v *verdict) Failed() bool           { return v.failed }
func (v *verdict) Errorf(string, ...any)  { v.failed = true }
func (v *verdict) Fatalf(string, ...any)  { v.failed = true }
func (v *verdict) Logf(string, ...any)    {}
func (v *verdict) Cleanup(cleanup func()) { v.cleanup = cleanup }

func TestTheOracleRefusesWrongSkyAnswers(t *testing.T) {
	const edge = 0.5 // of a shadow, along x
	for _, c := range []struct {
		name          string
		x, got        float64
		times, others int
		refused       bool
	}{
		{"a wrong share", 0.4, 0.5, 1, 1000, true},
		{"a rare graze", edge - sweepPrecision/2, 1, 1, 1000, false},
		{"many grazes", edge - sweepPrecision/2, 1, 20, 1000, true},
		{"many exact ties", edge, 0, 20, 0, false},
	} {
		v := &verdict{TB: t}
		o := newOracle(v, 1, sweepPrecision, func(g traverse.Gaze) answer {
			return answer{shares: []float64{math.Floor(g.From.X / edge)}}
		})
		for range c.others {
			o.check(traverse.Gaze{}, map[string]answer{"right": {shares: []float64{0}}})
		}
		for range c.times {
			o.check(traverse.Gaze{From: xyz(c.x, 0, 0)}, map[string]answer{c.name: {shares: []float64{c.got}}})
		}
		if v.cleanup(); v.failed != c.refused {
			t.Errorf("%s: refused is %v", c.name, v.failed)
		}
	}
}
