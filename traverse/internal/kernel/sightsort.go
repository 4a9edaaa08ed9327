package kernel

// LastCell bounds the numbers of cells. Those further from the origin are one with it.
const LastCell = 1 << 29

// Keyer finds the place of each viewer's cell in a table. Its arrays have an element for each axis,
// and a fourth that is zero.
type Keyer struct {
	PerUnit             [4]float32
	First, Mask, Stride [4]int32
	Viewers             []Viewer
	Keys                []int32
}

// Cell returns the number of the cell at a coordinate.
func (k *Keyer) Cell(axis int, at float32) int32 {
	return int32(floor(min(max(at*k.PerUnit[axis], -LastCell), LastCell)))
}

// Slot returns where along its axis the table keeps a cell.
func (k *Keyer) Slot(axis int, cell int32) int32 { return (cell - k.First[axis]) & k.Mask[axis] }

// Key fills Keys.
func (k *Keyer) Key() { run(k, keyVector, keyPortable) }

func keyPortable(k *Keyer) {
	for i := range k.Viewers {
		key := int32(0)
		for a, at := range k.Viewers[i].At {
			key += k.Slot(a, k.Cell(a, at)) * k.Stride[a]
		}
		k.Keys[i] = key
	}
}

// Stretch is a part of one of several lists.
type Stretch struct {
	List, Length int32
	First        int64
}

// Overrun is the most words that a [Joiner] reads past a stretch, or writes past its place.
const Overrun = 2 * Width

// Joiner copies stretches end to end.
type Joiner struct {
	Lists     [][]int32
	Words     int // to an element
	Stretches []Stretch
	To        []int32 // exactly as long as all of them
}

// Join fills To, and writes nothing beyond it. It uses up Stretches and To.
func (j *Joiner) Join() {
	ending, tail := len(j.Stretches), 0
	for ending > 0 && tail < Overrun {
		ending--
		tail += int(j.Stretches[ending].Length) * j.Words
	}
	last := j.Stretches[ending:]
	j.Stretches = j.Stretches[:ending]
	run(j, joinVector, joinPortable)
	j.Stretches, j.To = last, j.To[len(j.To)-tail:]
	joinPortable(j)
}

func joinPortable(j *Joiner) {
	to := j.To
	for _, s := range j.Stretches {
		to = to[copy(to, j.Lists[s.List][int(s.First)*j.Words:][:int(s.Length)*j.Words]):]
	}
}
