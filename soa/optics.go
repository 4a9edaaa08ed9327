package soa

import (
	"errors"
	"fmt"
)

// Optics say how a scene scatters light, in any number of bands. All scattering is diffuse, by Lambert's law.
// It shares out the light that an object stops: [Matter.Transmit] stays the share that goes straight on.
type Optics struct {
	// Floor has a reflectance for each band, and so sets their number. It is that of the box's floor, of any
	// [Terrain], and of the open, level ground beyond absorptive sides.
	Floor []float64

	Materials []Material

	// MaterialOf returns an object's row in Materials, or -1 if it is black. Placing is -1 for the scene's own
	// objects. It is called from many goroutines. If it is nil, all objects are of the first material, if any.
	MaterialOf func(placing int, shape Shape, index int) int
}

// Material has a number from 0 to 1 for each band. What it neither reflects nor transmits is absorbed.
type Material struct {
	Reflectance []float64

	// Transmittance, if it is not empty, is that of surfaces and of leaves that fill a solid. Other solids only reflect.
	Transmittance []float64

	// BackReflectance, if it is not empty, is that of the back of a surface. The front of a triangle is the side from
	// which its corners run counter-clockwise, and that of a disc the side of its normal. Leaves that fill a
	// solid take the mean of the two sides.
	BackReflectance []float64
}

// Bands returns their number.
func (o *Optics) Bands() int { return len(o.Floor) }

// Validate reports the first fault of the optics, or nil if they have none.
func (o *Optics) Validate() error {
	if o.Bands() == 0 {
		return errors.New("optics: Floor is empty, so there are no bands")
	}
	if err := (&Material{Reflectance: o.Floor}).validate(o.Bands()); err != nil {
		return fmt.Errorf("optics: the floor: %w", err)
	}
	for row := range o.Materials {
		if err := o.Materials[row].validate(o.Bands()); err != nil {
			return fmt.Errorf("optics: material %d: %w", row, err)
		}
	}
	return nil
}

func (m *Material) validate(bands int) error {
	const rounding = 1e-12
	for i, column := range [...][]float64{m.Reflectance, m.Transmittance, m.BackReflectance} {
		if len(column) != bands && (i == 0 || len(column) > 0) {
			return fmt.Errorf("%s has %d bands, not %d", [...]string{"Reflectance", "Transmittance", "BackReflectance"}[i], len(column), bands)
		}
	}
	for band := range bands {
		front, back, through := m.InBand(band)
		if !(min(front, back, through) >= 0 && max(front, back)+through <= 1+rounding) {
			return fmt.Errorf("band %d: it reflects %g and %g, and transmits %g; none may be negative, and no side may give more than 1", band, front, back, through)
		}
	}
	return nil
}

// InBand returns the reflectances of the two sides and the transmittance, with empty columns filled in.
func (m *Material) InBand(band int) (front, back, through float64) {
	front, back = m.Reflectance[band], m.Reflectance[band]
	if len(m.BackReflectance) > 0 {
		back = m.BackReflectance[band]
	}
	if len(m.Transmittance) > 0 {
		through = m.Transmittance[band]
	}
	return front, back, through
}
