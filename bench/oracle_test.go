package bench_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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
		facts:   fmt.Sprintf("%v %v %d", end.Reason, end.Shape, end.Index),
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
		return a.Shape == b.Shape && a.Index == b.Index && near(a.Distance, b.Distance, 1e-9)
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
		a.facts += fmt.Sprintf(", %v %d", hit.Shape, hit.Index)
		a.lengths = append(a.lengths, hit.Distance, hit.Length, hit.At.X, hit.At.Y, hit.At.Z)
		a.shares = append(a.shares, hit.Transmittance)
	}
	return a
}

// oracle judges answers by their backward error: an answer is right if it is the true one for a gaze
// that starts within the precision of the one asked. That excuses a graze, and nothing else.
type oracle struct {
	t         *testing.T
	truth     func(traverse.Gaze) answer
	size      float64 // of the box
	precision float64

	checked, grazes int
}

func newOracle(t *testing.T, size, precision float64, truth func(traverse.Gaze) answer) *oracle {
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
	truths := []answer{o.truth(gaze)}
	slack := o.precision * o.size
	if len(truths[0].lengths) > 0 {
		slack += o.precision * truths[0].lengths[0]
	}
	for name, got := range answers {
		o.checked++
		if got.among(truths[:1], slack) {
			continue
		}
		for i := len(truths) - 1; i < 6; i++ {
			nudged, from := gaze, vec.V(gaze.From).Axes()
			from[i/2] += slack * float64(i%2*2-1)
			nudged.From = vec.Of(from).Vec()
			truths = append(truths, o.truth(nudged))
		}
		alike := slices.DeleteFunc(slices.Clone(truths), func(a answer) bool { return a.facts != got.facts })
		if len(alike) > 0 && len(alike) < len(truths) {
			o.grazes++
			o.t.Logf("%s passes only as a graze: %+v\n got %v\nwant %v", name, gaze, got, truths[0])
		} else if !got.among(alike, slack) {
			o.t.Fatalf("%s, gaze %+v\n got %v\nwant %v", name, gaze, got, truths[0])
		}
	}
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
