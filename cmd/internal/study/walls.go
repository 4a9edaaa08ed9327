package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// An absorptive wall that was fitted to the scene only bounds its objects: eyes and gazes may lie beyond it.

// fits reports whether the walls across an axis are of that kind.
func (w *World) fits(axis int) bool {
	return axis >= len(w.opts.Plot.Bounds)/2 && w.opts.Plot.Walls[axis] == boundary.Absorb
}

func longestSide(box boundary.Box) float64 {
	return max(box.X.Length(), box.Y.Length(), box.Z.Length())
}

// unsloped returns a point's place along the three axes of a box: its z is as if the floor were level.
func unsloped(box *boundary.Box, p soa.Vec) [3]float64 {
	return [3]float64{p.X, p.Y, p.Z + (box.Z.Min - box.Floor(p.X, p.Y))}
}

// beyondGivenWall reports whether a point is outside by a wall that does not move for it.
func (w *World) beyondGivenWall(p soa.Vec) bool {
	box := &w.Scene.Box
	epsilon := cmp.Or(w.tolerance, traverse.Tolerance*longestSide(*box))
	for i, at := range unsloped(box, p) {
		if axis := box.Axes()[i]; !w.fits(i) && axis.Kind != boundary.Wrap && (at < axis.Min-epsilon || at > axis.Max+epsilon) {
			return true
		}
	}
	return false
}

// around returns a box for eyes or agents. It takes in those that are near, since eyes inside are faster
// and the columns of rasters reach down to them, and it keeps the scene's tolerance.
func (w *World) around(points soa.Vecs) extent {
	const mostMargin = 4 // box lengths
	fitted := w.Scene.Box
	side := longestSide(fitted)
	tolerance := cmp.Or(w.tolerance, traverse.Tolerance*side)
	margin := min(max(0.49*(tolerance/traverse.FinestTolerance-side), 0), mostMargin*side)
	room := [3][2]float64{{margin, margin}, {margin, margin}, {margin, margin}}
	if fitted.SlopeX != 0 || fitted.SlopeY != 0 { // the floor shades, as far as the sides let it
		room[0], room[1] = [2]float64{}, [2]float64{}
		if w.Scene.Crowns.Len()+len(w.Scene.HeightFields) > 0 {
			room[2][0] = 0
		}
	}
	if box := w.grown(points, room); box != fitted {
		return extent{box, tolerance}
	}
	return extent{fitted, w.tolerance}
}

// over returns a box that takes in all the points.
func (w *World) over(points soa.Vecs) boundary.Box {
	all := [2]float64{math.Inf(1), math.Inf(1)}
	return w.grown(points, [3][2]float64{all, all, all})
}

// grown moves the fitted walls out towards the points, each by at most its room.
func (w *World) grown(points soa.Vecs, room [3][2]float64) boundary.Box {
	fitted, box := w.Scene.Box, w.Scene.Box
	for i, axis := range []*boundary.Axis{&box.X, &box.Y, &box.Z} {
		if !w.fits(i) {
			continue
		}
		was := *axis
		epsilon := min(traverse.Tolerance*was.Length(), cmp.Or(w.tolerance, math.Inf(1))) / 2 // so that rounding never moves a wall
		for row := range points.Len() {
			if at := unsloped(&fitted, points.At(row))[i]; (at < was.Min-epsilon || at > was.Max+epsilon) && !math.IsInf(at, 0) {
				at = min(max(at, was.Min-room[i][0]), was.Max+room[i][1])
				axis.Min, axis.Max = min(axis.Min, at), max(axis.Max, at)
			}
		}
	}
	// A slope pivots on the low corner, and the floor must stay in its plane.
	rise := fitted.Floor(box.X.Min, box.Y.Min) - fitted.Z.Min
	box.Z.Min, box.Z.Max = box.Z.Min+rise, box.Z.Max+rise
	return box
}

// approaching returns the gazes, with those that meet mirrors on their way to the box replaced by their images.
func (w *World) approaching(table *load.Gazes) *traverse.Gazes {
	gazes := &traverse.Gazes{From: table.From, Dir: table.Dir, Range: table.Range}
	if !slices.Contains(w.opts.Plot.Walls[:], boundary.Reflect) {
		return gazes
	}
	gazes.From, gazes.Dir = soa.Vecs{}, soa.Vecs{}
	for row := range table.From.Len() {
		p, d := table.From.At(row), table.Dir.At(row)
		from, dir := [3]float64{p.X, p.Y, p.Z}, [3]float64{d.X, d.Y, d.Z}
		if !w.beyondGivenWall(p) {
			from, dir = w.Scene.Box.Approach(from, dir)
		}
		gazes.From.Add(soa.Vec{X: from[0], Y: from[1], Z: from[2]})
		gazes.Dir.Add(soa.Vec{X: dir[0], Y: dir[1], Z: dir[2]})
	}
	return gazes
}

// passBy returns the end of a gaze that never enters the box, as if the fitted walls took in its start.
func (w *World) passBy(g traverse.Gaze) traverse.End {
	end := traverse.End{Reason: traverse.Outside, At: g.From, Index: -1, Transmittance: 1, Incident: 1}
	if w.beyondGivenWall(g.From) {
		return end
	}
	box, length := &w.Scene.Box, math.Hypot(math.Hypot(g.Dir.X, g.Dir.Y), g.Dir.Z)
	at, step := unsloped(box, g.From), [3]float64{g.Dir.X / length, g.Dir.Y / length, g.Dir.Z / length}
	step[2] -= float64(box.SlopeX*step[0]) + float64(box.SlopeY*step[1])
	end.Reason, end.Distance = traverse.Range, cmp.Or(g.Range, math.Inf(1))
	for i, axis := range box.Axes() {
		wall, reason := min(axis.Min, at[i]), traverse.Bottom
		if step[i] > 0 {
			wall, reason = max(axis.Max, at[i]), traverse.Top
		}
		if i < 2 {
			reason = traverse.Side
		}
		if distance := math.Abs((wall - at[i]) / step[i]); axis.Kind == boundary.Absorb && step[i] != 0 && distance <= end.Distance {
			end.Reason, end.Distance = reason, distance
		}
	}
	if math.IsInf(end.Distance, 0) {
		end.Reason, end.Distance = traverse.Trapped, 0
	}
	for i, axis := range box.Axes() {
		at[i] = folded(axis, at[i]+float64(step[i]*end.Distance))
	}
	end.At = soa.Vec{X: at[0], Y: at[1], Z: at[2] + (box.Floor(at[0], at[1]) - box.Z.Min)}
	return end
}

// folded returns the image of a place between walls that wrap or mirror.
func folded(axis boundary.Axis, at float64) float64 {
	switch axis.Kind {
	case boundary.Wrap:
		return at - float64(axis.Length()*math.Floor((at-axis.Min)/axis.Length()))
	case boundary.Reflect:
		return axis.Min + math.Abs(math.Remainder(at-axis.Min, 2*axis.Length()))
	default:
		return at
	}
}
