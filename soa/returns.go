package soa

// Returns are the points of a laser scan, as columns. All but At may be left empty.
type Returns struct {
	At Vecs

	// From is where the scanner was. If it is empty, the pulses come from straight above.
	From Vecs

	Kind []ReturnKind

	// NumberOfReturns is how many returns the pulse of each has. Each stops an equal part of it. Zero stands for 1.
	NumberOfReturns []uint8
}

// ReturnKind is what ended a pulse, or a part of one.
type ReturnKind uint8

// The kinds of return.
const (
	LeafReturn   ReturnKind = iota // and any other matter above the ground
	GroundReturn                   // also water
	NoReturn                       // the pulse got this far, and met nothing
)

// Len returns the number of rows.
func (r *Returns) Len() int { return r.At.Len() }

// KindOf returns that of a row.
func (r *Returns) KindOf(row int) ReturnKind {
	if len(r.Kind) == 0 {
		return LeafReturn
	}
	return r.Kind[row]
}
