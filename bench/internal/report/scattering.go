package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

var nearInfrared = embree.Photons{Reflectance: 0.45, Transmittance: 0.40, Floor: 0.2}

// spectrum has the near infrared, and then ever dimmer bands.
func spectrum(bands int) *soa.Optics {
	optics := &soa.Optics{Materials: make([]soa.Material, 1)}
	for band := range bands {
		m, share := &optics.Materials[0], 1-float64(band)/float64(bands)
		m.Reflectance, m.Transmittance = append(m.Reflectance, share*nearInfrared.Reflectance), append(m.Transmittance, share*nearInfrared.Transmittance)
		optics.Floor = append(optics.Floor, nearInfrared.Floor)
	}
	return optics
}

// light has scattering against Embree, and what bands and hours cost.
func (r *report) light(ctx context.Context) (string, error) {
	world, err := scenes.New("crop", max(million/r.Shrink, 10), seed)
	if err != nil {
		return "", err
	}
	grid, err := traverse.Build(ctx, &world.Scene, world.Box, traverse.Options{})
	if err != nil {
		return "", err
	}
	sun := &sky.Sky{Weightings: []sky.Weighting{{Name: "sun", Weights: []float64{1}}}}
	sun.Dirs.Add(soa.Vec{X: 0.5, Y: 0.4, Z: 0.766})
	crop := leafRace{report: r, world: world, grid: grid}
	leads := newTable("Near infrared on each leaf", "gazegrid's error", "Embree's error", "Ratio at equal error", "Target", "Totals differ")
	for _, c := range []struct {
		name    string
		sky     *sky.Sky
		samples int
	}{{"The sun, 16 samples a leaf", sun, 16}, {"An overcast sky of 16 directions, 4 samples", sky.Hemisphere(16, sky.Overcast), 4}} {
		crop.samples = c.samples
		if err := crop.againstEmbree(ctx, leads, c.name, c.sky); err != nil {
			return "", err
		}
	}
	costs := newTable("Job", "Time", "Against", "Time", "Ratio", "Target")
	var seconds [2][]float64
	for range r.Runs {
		for i, bands := range []int{8, 1} {
			_, took, err := crop.measure(ctx, sun, bands)
			if seconds[i] = append(seconds[i], took); err != nil {
				return "", err
			}
		}
	}
	addCost(costs, "Eight bands on each leaf", "One", seconds, 1.5)
	if err := r.hours(ctx, costs); err != nil {
		return "", err
	}
	fmt.Fprintf(r.log, "%s\n%s", leads, costs)
	return leads.String() + "\n" + costs.String() + "\n" + r.describe(fmt.Sprintf("Embree %s; runs of each race: %d", embree.Version(), r.Runs)), nil
}

func inSeconds(s float64) string { return fmt.Sprintf("%.3g s", s) }

func addCost(t *table, job, other string, seconds [2][]float64, most float64) {
	var ratios []float64
	for run := range seconds[0] {
		ratios = append(ratios, seconds[0][run]/seconds[1][run])
	}
	ratio, target := race.SpreadOf(ratios), fmt.Sprintf("at most %gx, met", most)
	if ratio.Median > most {
		target = fmt.Sprintf("**at most %gx, missed**", most)
	}
	t.add(job, inSeconds(race.SpreadOf(seconds[0]).Median), other, inSeconds(race.SpreadOf(seconds[1]).Median), ratio.Format(race.Times), target)
}

type leafRace struct {
	*report
	world   *scenes.World
	grid    *traverse.Grid
	samples int
}

// measure returns the near infrared on both sides of each leaf. As the peer does, it spreads that over the whole leaf,
// even if the box cuts it.
func (l *leafRace) measure(ctx context.Context, s *sky.Sky, bands int) (light []float64, seconds float64, err error) {
	start := time.Now()
	caught, err := absorb.Measure(ctx, &l.world.Scene, l.grid, s, absorb.Options{Samples: l.samples, Optics: spectrum(bands)})
	if err != nil {
		return nil, 0, err
	}
	for leaf := range l.world.Scene.Triangles.Len() {
		c := caught.Band(0).Of(soa.Triangle, leaf, 0)
		light = append(light, (c.Front+c.Back)*c.Area/areaOf(&l.world.Scene.Triangles, leaf))
	}
	return light, time.Since(start).Seconds(), nil
}

// photonsALeaf gives the peer about the engine's error.
const photonsALeaf = 40

// againstEmbree takes the error of each from two runs of the peer, whose own noise cancels in a product. So the engine's
// includes any bias. The ratio is that of time by variance.
func (l *leafRace) againstEmbree(ctx context.Context, t *table, name string, s *sky.Sky) error {
	leaves := float64(l.world.Scene.Triangles.Len())
	var peer *race.PathTracer
	quickest := math.Inf(1)
	for _, quality := range []embree.Quality{embree.Medium, embree.High} {
		other, err := race.NewPathTracer(l.world, s, nearInfrared, quality, l.threads)
		if err != nil {
			return err
		}
		defer other.Close()
		start := time.Now()
		if other.Light(2*leaves, 0); time.Since(start).Seconds() < quickest {
			peer, quickest = other, time.Since(start).Seconds()
		}
	}
	var seconds [2][]float64
	var ours []float64
	var theirs [][]float64
	for run := range max(l.Runs, 2) {
		light, took, err := l.measure(ctx, s, 1)
		if err != nil {
			return err
		}
		start := time.Now()
		ours, theirs = light, append(theirs, peer.Light(photonsALeaf*leaves, uint64(1+run)))
		seconds[0], seconds[1] = append(seconds[0], took), append(seconds[1], time.Since(start).Seconds())
	}
	var ourVariance, theirVariance float64
	for leaf, x := range ours {
		a, b := theirs[0][leaf], theirs[1][leaf]
		ourVariance, theirVariance = ourVariance+(x-a)*(x-b)/leaves, theirVariance+(a-b)*(a-b)/2/leaves
	}
	var ratios []float64
	for run, took := range seconds[0] {
		ratios = append(ratios, seconds[1][run]*theirVariance/(took*ourVariance))
	}
	differ := total(ours)/total(slices.Concat(theirs...))*float64(len(theirs)) - 1
	if math.Abs(differ) > 0.005+1/math.Sqrt(leaves) {
		return fmt.Errorf("%s: the light on all leaves differs from Embree's by %.2g of it", name, differ)
	}
	lead := race.SpreadOf(ratios)
	outcome := func(seconds []float64, variance float64) string {
		return fmt.Sprintf("%.3f in %s", math.Sqrt(max(variance, 0)), inSeconds(race.SpreadOf(seconds).Median))
	}
	t.add(name, outcome(seconds[0], ourVariance), outcome(seconds[1], theirVariance), lead.Format(race.Times), verdict(lead.Median, 1.5), fmt.Sprintf("%.0e", math.Abs(differ)))
	return nil
}

func total(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum
}

func areaOf(t *soa.Triangles, row int) float64 {
	a := vec.V(t.A.At(row))
	return vec.V(t.B.At(row)).Minus(a).Cross(vec.V(t.C.At(row)).Minus(a)).Length() / 2
}
