package play

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/gazegrid/gazegrid/boundary"
)

const longestQuestion = 2 << 10 // bytes

// describing serves the exported fields of a view's scene, which never change.
func describing(scene any) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { reply(w, scene) }
}

// answering serves a function as JSON. It is called for one question at a time, which bounds the
// work in hand, and its errors are the question's fault.
func answering[Question, Answer any](answer func(context.Context, Question) (Answer, error)) http.HandlerFunc {
	var turn sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		var question Question
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, longestQuestion)).Decode(&question); err != nil {
			status := http.StatusBadRequest
			if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
				status = http.StatusRequestEntityTooLarge
			}
			http.Error(w, err.Error(), status)
			return
		}
		found, err := func() (Answer, error) {
			turn.Lock()
			defer turn.Unlock()
			return answer(r.Context(), question)
		}()
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		reply(w, found)
	}
}

func reply(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(value); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func within[N int | float64](name string, value, low, high N) error {
	if value < low || value > high {
		return fmt.Errorf("%s is %v; it must be from %v to %v", name, value, low, high)
	}
	return nil
}

// side is the size of the square world of the flat views.
const side = 100

// point is x and y.
type point [2]float64

func (p point) inWorld(name string) error {
	return errors.Join(within(name+" x", p[0], 0, side), within(name+" y", p[1], 0, side))
}

// wall is a kind of wall, by name.
type wall boundary.Kind

func (w wall) MarshalText() ([]byte, error) { return []byte(boundary.Kind(w).String()), nil }

func (w *wall) UnmarshalText(name []byte) error {
	for _, kind := range []boundary.Kind{boundary.Absorb, boundary.Reflect, boundary.Wrap} {
		if string(name) == kind.String() {
			*w = wall(kind)
			return nil
		}
	}
	return fmt.Errorf("%q is no kind of wall", name)
}

// walls are those across x and across y.
type walls [2]wall

func (w walls) box() boundary.Box {
	return boundary.Box{
		X: boundary.Axis{Kind: boundary.Kind(w[0]), Max: side},
		Y: boundary.Axis{Kind: boundary.Kind(w[1]), Max: side},
		Z: boundary.Absorptive(0, side),
	}
}
