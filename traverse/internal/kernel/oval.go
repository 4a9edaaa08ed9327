package kernel

// Oval is a whole leaf-filled ellipsoid that is ahead of all the eyes of a lattice, where a screen's
// places are its pixels. At the offsets x, y from Site it adds twice the root of
// Peak - (Across*y)² - (Along*(x - Lean*y))² to the depth.
type Oval struct {
	// For each row: its first place and its end, that pixel's Along*(x - Lean*y), and the rest.
	First, End  [MostRuns + Width]int32
	Start, Rest [MostRuns + Width]float32

	Site                      [2]float32
	Peak, Along, Across, Lean float32
	Row, Cols, Pitch          float32 // the first row; the lattice's size
	Rows                      int     // at most MostRuns
}

func ovalPortable(s *Screen, o *Oval) {
	for i := range o.Rows {
		row := o.Row + float32(i)
		y := row - o.Site[1]
		across, middle := float32(o.Across*y), float32(o.Lean*y)+o.Site[0]
		rest := o.Peak - float32(across*across)
		half := sqrt(greater(rest, 0)) / o.Along
		from, to := lesser(greater(ceil(middle-half), 0), o.Cols), greater(lesser(ceil(middle+half), o.Cols), 0)
		first, start := int(float32(row*o.Pitch)+from), float32((from-middle)*o.Along)
		for lane := range Width {
			x := float32(float32(lane)*o.Along) + start
			for place := first; place < first+int(to-from); place, x = place+Width, x+float32(o.Along*Width) {
				depth := &s.Depth[place+lane]
				*depth = min(*depth+2*uint32(nearest(sqrt(greater(rest-float32(x*x), 0)))), Dark)
			}
		}
	}
}
