package kernel

// Strips bounds the height of the shadow where narrow strips of gazes enter a line of a height field.
// It is called line by line, away from the sun, and carries each strip's bounds on.
type Strips struct {
	Tops, Solids        []float32 // what may be over a cell, and what surely is where a gaze enters its line
	TopCells            [4]int    // that the first strip may pass. Each next strip is a cell further on
	SolidCells          [3]int    // that it may enter the line over
	Overs, Unders       []float32 // the carried bounds, from the first strip on, with room for a whole vector
	OverDrop, UnderDrop float32   // from line to line

	// Packed gets the upper bound in its high half and the lower in its low one, as height*Scale + Shift.
	Packed       []uint32
	Scale, Shift float32
}

// PackingEpsilon widens packed bounds by more than their rounding.
const PackingEpsilon = 1.5

// Bound bounds as many strips as Packed has. It may write to the rest of the last vector of that.
func (s *Strips) Bound() { run(s, boundStripsVector, boundStripsPortable) }

func boundStripsPortable(s *Strips) {
	pack := func(height, shift float32) uint32 {
		return uint32(nearest(lesser(greater(float32(height*s.Scale)+shift, 0), 1<<16-1)))
	}
	for i := range whole(len(s.Packed)) {
		over, solid := s.Overs[i]-s.OverDrop, s.Solids[s.SolidCells[0]+i]
		for _, cell := range s.TopCells {
			over = greater(over, s.Tops[cell+i])
		}
		for _, cell := range s.SolidCells[1:] {
			solid = lesser(solid, s.Solids[cell+i])
		}
		s.Overs[i], s.Unders[i] = over, greater(s.Unders[i]-s.UnderDrop, solid)
		s.Packed[:i+1][i] = pack(over, s.Shift+PackingEpsilon)<<16 | pack(s.Unders[i], s.Shift-PackingEpsilon)
	}
}

// Envelope gives [Strips] a line of terrain: of each patch, the highest point as a gaze sees it, and the
// lowest point of its near edge.
type Envelope struct {
	Near, Far    []float32 // the vertices at which the line begins and ends
	Sure         []float32 // the former, and empty at holes
	Drop         float32
	Tops, Solids []float32 // with room for a whole vector
}

// Fill fills Tops and Solids.
func (e *Envelope) Fill() { run(e, envelopeVector, envelopePortable) }

func envelopePortable(e *Envelope) {
	for i := range whole(len(e.Tops)) {
		e.Tops[:i+1][i] = greater(greater(greater(e.Far[i], e.Far[i+1])-e.Drop, e.Near[i]), e.Near[i+1])
		e.Solids[:i+1][i] = lesser(e.Sure[i], e.Sure[i+1])
	}
}
