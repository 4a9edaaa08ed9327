package soa

// Placings are copies of prototypes. Each scales and then rotates its prototype about that one's origin,
// and moves the origin to At. It answers as the same objects written out would, with their [Matter].
//
// All columns but At are optional: rows past the end of one read as zero.
type Placings struct {
	At        Vecs
	Prototype []int32 // which one
	Rotation  []Rotation
	Scale     []float64 // positive; zero stands for 1

	// Layers, where it is not zero, replaces those of all that a placing holds.
	Layers []uint32

	// Owner is any number by which a gaze can ignore placings. Zero is nobody's.
	Owner []uint32
}

// Len returns the number of placings.
func (p *Placings) Len() int { return p.At.Len() }

// Add appends a placing and returns its row.
func (p *Placings) Add(prototype int, at Vec, rotation Rotation) int {
	row := p.Len()
	p.At.Add(at)
	set(&p.Prototype, row, int32(prototype))
	set(&p.Rotation, row, rotation)
	return row
}

// SetScale sets the size of one placing, as a multiple of its prototype's.
func (p *Placings) SetScale(row int, scale float64) { set(&p.Scale, row, scale) }

// SetLayers sets the layers that all of one placing is on.
func (p *Placings) SetLayers(row int, layers uint32) { set(&p.Layers, row, layers) }

// SetOwner sets the owner of one placing.
func (p *Placings) SetOwner(row int, owner uint32) { set(&p.Owner, row, owner) }
