package sky

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Mix is one weighting of a [Series].
type Mix struct {
	Name  string
	Plain bool     // as its parts are
	Terms [][]Term // by interval; its reading is their sum
}

// Term is a multiple of the reading under one of the parts of a [Series].
type Term struct {
	Part   int
	Weight float64
}

func (m *Mix) add(interval, part int, weight float64) {
	terms := m.Terms[interval]
	if i := slices.IndexFunc(terms, func(t Term) bool { return t.Part == part }); i >= 0 {
		terms[i].Weight += weight
	} else if weight > 0 {
		m.Terms[interval] = append(terms, Term{part, weight})
	}
}

// abreast is how many eyes are mixed together: their sums stay in registers while the terms go by.
const abreast = 8

// Apply takes the readings by part and eye, and writes those of the first eye in each interval, then those of
// the next, and so on. An eye that reads NaN does so in all. Zero workers are GOMAXPROCS; they never change a result.
func (m *Mix) Apply(readings [][]float64, into []float64, workers int) {
	eyes, intervals := len(readings[0]), len(m.Terms)
	used := make([]bool, len(readings))
	for _, terms := range m.Terms {
		for _, t := range terms {
			used[t.Part] = true
		}
	}
	blocks := pool.Each(workers, func() *[][abreast]float64 { return new(make([][abreast]float64, len(readings))) })
	_ = pool.Phase(context.Background(), "mix", workers, pool.Chunks(eyes, abreast), func(worker, task int) { // only a context could fail it
		first, end := pool.Chunk(eyes, abreast, task)
		block := *blocks.Of(worker)
		for part, column := range readings {
			if used[part] {
				copy(block[part][:], column[first:end])
			}
		}
		for interval, terms := range m.Terms {
			sums := sumTerms(terms, block)
			for i, mark := range readings[0][first:end] {
				into[(first+i)*intervals+interval] = sums[i] + 0*mark
			}
		}
	})
}

func sumTerms(terms []Term, block [][abreast]float64) [abreast]float64 {
	var a, b, c, d, e, f, g, h float64
	for _, t := range terms {
		r := &block[t.Part]
		a, b, c, d = a+float64(t.Weight*r[0]), b+float64(t.Weight*r[1]), c+float64(t.Weight*r[2]), d+float64(t.Weight*r[3])
		e, f, g, h = e+float64(t.Weight*r[4]), f+float64(t.Weight*r[5]), g+float64(t.Weight*r[6]), h+float64(t.Weight*r[7])
	}
	return [abreast]float64{a, b, c, d, e, f, g, h}
}
