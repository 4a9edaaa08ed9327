package soa

// Matter says what the objects of a table are made of. Its columns are optional: rows past the end
// of a column read as zero, so objects are opaque and on the first layer unless told otherwise.
type Matter struct {
	// Transmit is the share of light passed, 0 to 1: by a surface once per crossing, and by a solid
	// once per passage.
	Transmit []float64

	// LAD, where it is positive, fills a solid with leaves that face all ways. It is their one-sided
	// area per unit of volume, and a path through them passes exp(-0.5 * LAD * length).
	// Transmit must be 0 in such a row.
	LAD []float64

	// Layers has a bit for each layer that the object is on. Zero stands for the first layer, bit 0.
	Layers []uint32
}

// SetTransmit sets the share of light that one object passes.
func (m *Matter) SetTransmit(row int, share float64) { set(&m.Transmit, row, share) }

// SetLAD fills one solid with leaves of the given density. Zero leaves it fully clear.
func (m *Matter) SetLAD(row int, density float64) {
	set(&m.LAD, row, density)
	if density == 0 {
		m.SetTransmit(row, 1)
	} else if row < len(m.Transmit) {
		m.Transmit[row] = 0
	}
}

// SetLayers sets the layers that one object is on.
func (m *Matter) SetLayers(row int, layers uint32) { set(&m.Layers, row, layers) }

func set[T any](column *[]T, row int, value T) {
	if missing := row + 1 - len(*column); missing > 0 {
		*column = append(*column, make([]T, missing)...)
	}
	(*column)[row] = value
}
