package boundary

// Side is one end of an axis.
type Side uint8

// The ends of an axis.
const (
	Low Side = iota
	High
)

// Crossing says what becomes of a gaze at one wall.
type Crossing struct {
	Enter Side // it goes on from the cell at this end of the axis
	Sign  int8 // stepping this way along the axis: +1 or -1
	Stop  bool // or it ends, and the other fields describe it as it arrived
}

// Table holds the crossing for each axis (x, y, z) and each side.
type Table [3][2]Crossing

var crossings = [...][2]Crossing{
	Absorb:  {Low: {Enter: Low, Sign: -1, Stop: true}, High: {Enter: High, Sign: +1, Stop: true}},
	Reflect: {Low: {Enter: Low, Sign: +1}, High: {Enter: High, Sign: -1}},
	Wrap:    {Low: {Enter: High, Sign: -1}, High: {Enter: Low, Sign: +1}},
}

// Table returns the crossings of a valid box.
func (b Box) Table() Table {
	return Table{crossings[b.X.Kind], crossings[b.Y.Kind], crossings[b.Z.Kind]}
}
