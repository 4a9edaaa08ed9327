package boundary

import "math"

// Approach takes a line that starts between the box's mirrors, but beyond an absorptive wall. It returns the
// mirror image of it that enters the box without meeting a mirror first, and so sees what the line would
// if the mirrors went on for ever. Any other line comes back as it is.
func (b Box) Approach(from, dir [3]float64) (imageFrom, imageDir [3]float64) {
	at, step := from, dir
	at[2] += b.Z.Min - b.Floor(from[0], from[1])
	step[2] -= float64(b.SlopeX*dir[0]) + float64(b.SlopeY*dir[1])
	enter := 0.0
	for a, axis := range b.Axes() {
		if axis.Kind == Reflect && (at[a] < axis.Min || at[a] > axis.Max) {
			return from, dir
		} else if axis.Kind == Absorb && step[a] != 0 {
			enter = max(enter, min((axis.Min-at[a])/step[a], (axis.Max-at[a])/step[a]))
		}
	}
	for a, axis := range b.Axes() {
		if axis.Kind != Reflect || enter == 0 || math.IsInf(enter, 0) {
			continue
		}
		mirrors := math.Floor((at[a] + float64(step[a]*enter) - axis.Min) / axis.Length())
		if math.Mod(mirrors, 2) == 0 {
			from[a] -= float64(mirrors * axis.Length())
		} else {
			from[a], dir[a] = axis.Min+float64((mirrors+1)*axis.Length())-(from[a]-axis.Min), -dir[a]
		}
	}
	return from, dir
}
