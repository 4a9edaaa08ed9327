package trace

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// passage returns the gaze's way through a solid, if that begins on the present leg. It follows the
// gaze across walls for as long as it stays inside.
func (l *lane) passage(f *frame.Frame, s *shape.Solid) (distance, length float64, met bool) {
	in, out, met := s.Chord(f, &l.path.Line)
	enter, leave := max(in, l.near, 0), out
	if !met || leave <= enter {
		return 0, 0, false
	}
	if !l.owns(f, enter) {
		if !l.holdsWall(f, in, out) || !l.turnsInto(f, s) {
			return 0, 0, false
		}
		enter = max(enter, l.path.Enter)
	}
	if leave > l.path.Leave-f.TieEpsilon {
		leave = follow(f, s, l.path, leave)
	}
	// A wall may leave nothing of the passage, but an eye inside the solid is inside all the same.
	met = leave > enter+f.TieEpsilon && leave+l.fromEye > f.Tol || out > f.Tol && l.atEye() && (in < -f.Tol || in < f.Tol && l.insideWall(f, s))
	return enter, leave - enter, met
}

// insideWall reports whether a gaze from a wall would go straight into a solid if it were turned back into the box.
func (l *lane) insideWall(f *frame.Frame, s *shape.Solid) bool {
	line := l.path.Line
	for a, half := range &f.Half {
		if !f.Wraps[a] && math.Copysign(1, line.Dir[a])*line.From[a] >= half-f.TolUnits(a) {
			line.Heading[a] = -line.Heading[a]
		}
	}
	in, out, met := s.Chord(f, &line)
	return met && in < f.Tol && out > f.Tol
}

// atEye reports whether the leg begins at the eye, and what is there counts.
func (l *lane) atEye() bool { return l.path.Opening() && l.fromEye == 0 && l.near <= 0 }

// holdsWall reports whether a chord holds the point at which the leg begins.
func (l *lane) holdsWall(f *frame.Frame, in, out float64) bool {
	return max(in, l.near) < l.path.Enter+f.TieEpsilon && out > max(l.path.Enter-f.TieEpsilon, l.near, 0)
}

// turnsInto reports whether the leg begins at a mirror, and the leg before missed the solid there.
func (l *lane) turnsInto(f *frame.Frame, s *shape.Solid) bool {
	line, mirrored := l.path.Arrival(f)
	if !mirrored {
		return false
	}
	in, out, met := s.Chord(f, &line)
	return !met || !l.holdsWall(f, in, out)
}

// follow returns where a path leaves a solid that it is in at the end of its present leg.
func follow(f *frame.Frame, s *shape.Solid, path frame.Path, leave float64) float64 {
	unwrapped := path.From
	for leave > path.Leave-f.TieEpsilon {
		if !path.Next(f) {
			return min(leave, path.Leave)
		}
		if _, mirrored := path.Arrival(f); !mirrored {
			continue
		}
		line := path.Line // the solid stays put across a periodic wall, so only mirrors move the line
		for a, wraps := range f.Wraps {
			if wraps {
				line.From[a] = unwrapped[a]
			}
		}
		in, out, ok := s.Chord(f, &line)
		if !ok || in >= path.Enter+f.TieEpsilon {
			return path.Enter
		}
		leave = max(path.Enter, out)
	}
	return leave
}
