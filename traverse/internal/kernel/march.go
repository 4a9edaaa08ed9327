package kernel

// March takes rays over one height field, up and down its pyramid of maxima, each in the lane of its
// own number. It works in float32, and only filters: a ray is cleared if it surely meets no cell, and
// is otherwise stopped at the first that it may meet, or where it passes too near a corner to tell.
//
// A lane counts in cells along u and v, which are the field's columns and rows, negated if that makes
// them rise along the ray. Its time is the metric distance from where the ray began.
type March struct {
	From, Pace [3][Rays]float32 // u, v and the height, which is lowered by a margin
	Inverse    [2][Rays]float32
	Negated    [2][Rays]int32 // all ones, or zero
	Cell       [2][Rays]int32 // the column and the row at which the lane stands

	// A lane has cleared all before Enter, and is surely in its present block by Inside.
	Enter, Inside, End [Rays]float32
	Shift              [Rays]int32 // a block is 1<<Shift cells wide

	Pyramid
	Site, PerUnit [3]float32 // units to cells along the columns and the rows, and to metric heights
	Tilt          [2]float32 // what a unit along x and y adds to the height
	CellEpsilon   float32    // is more than float32 can do to u or v,
	Epsilon       float32    // and this to a height or a distance

	// These have a bit for each lane. The caller sets the first two. The others hold for busy lanes.
	Entering, Busy             uint64
	Cleared, Stopped, Doubtful uint64
}

// Pyramid is the levels of a height field in one array. Each has a rim of empty cells.
type Pyramid struct {
	Origins, Pitches [Width]int32 // by level
	Heights          []float32
	Cells            [2]float32
	Highest          float32
	TopShift         int32
}

const (
	// LevelBits says how much wider each level's blocks are than the last's.
	LevelBits = 2

	// FirstShift is that of the level at which lanes start.
	FirstShift = 2 * LevelBits

	// MarchEpsilon is the share of the greatest coordinate that covers all rounding in a march.
	MarchEpsilon = 0x1p-19
)

// Start gives the entering lanes their rays. It marks those that start too near a line as doubtful.
func (m *March) Start(w *Wavefront) { runOn(m, w, startMarchVector, startMarchPortable) }

// Step takes each busy lane to its next block, or down a level. One that is done stays as it is.
func (m *March) Step() { run(m, stepMarchVector, stepMarchPortable) }

func startMarchPortable(m *March, w *Wavefront) {
	m.Doubtful = 0
	for i := range Rays {
		if m.Entering>>i&1 != 0 && !m.start(i, &w.Rays[i]) {
			m.Doubtful |= 1 << i
		}
	}
}

func (m *March) start(i int, r *Ray) (sure bool) {
	var offset, dir, edge [3]float32
	for a := range 3 {
		offset[a], dir[a] = r.Origin[a]-m.Site[a], -1/r.Backward[a]
	}
	enter, end := float32(0), r.Far+m.Epsilon
	for a := range 2 {
		pace := float32(dir[a] * m.PerUnit[a])
		m.Negated[a][i] = bitsOf(pace) >> 31
		m.From[a][i], m.Pace[a][i] = signed(float32(offset[a]*m.PerUnit[a]), pace), abs(pace)
		m.Inverse[a][i] = 1 / abs(pace)
		if pace < 0 {
			edge[a] = -m.Cells[a]
		}
		toEdge := edge[a] - m.From[a][i]
		enter = greater((toEdge-m.CellEpsilon)*m.Inverse[a][i], enter)
		end = lesser((toEdge+m.Cells[a]+m.CellEpsilon)*m.Inverse[a][i], end)
	}
	m.From[2][i] = dot(offset[0], m.Tilt[0], offset[1], m.Tilt[1], offset[2], m.PerUnit[2]) - m.Epsilon
	m.Pace[2][i] = dot(dir[0], m.Tilt[0], dir[1], m.Tilt[1], dir[2], m.PerUnit[2])
	if atHighest := (m.Highest - m.From[2][i]) / m.Pace[2][i]; bitsOf(m.Pace[2][i]) < 0 {
		enter = greater(atHighest, enter)
	} else {
		end = lesser(atHighest, end)
	}
	m.Enter[i], m.Inside[i], m.End[i] = enter, enter, end
	m.Shift[i] = min(FirstShift, m.TopShift)
	sure = true
	for a := range 2 {
		at := m.From[a][i] + float32(enter*m.Pace[a][i])
		line := floor(at + 0.5)
		sure = sure && !(abs(at-line) < m.CellEpsilon && edge[a] < line)
	}
	return sure
}

func stepMarchPortable(m *March) {
	m.Cleared, m.Stopped, m.Doubtful = 0, 0, 0
	for i := range Rays {
		if m.Busy>>i&1 != 0 {
			m.step(i)
		}
	}
}

func (m *March) step(i int) {
	shift, enter, end := m.Shift[i], m.Enter[i], m.End[i]
	if !(enter <= end) {
		m.Cleared |= 1 << i
		return
	}
	var ahead [2]int32         // the lines at which the block ends
	var early, late [2]float32 // when the ray may cross them
	atCorner := true
	for a := range 2 {
		from, inverse := m.From[a][i], m.Inverse[a][i]
		cell := int32(floor(from + float32(m.Inside[i]*m.Pace[a][i])))
		m.Cell[a][i] = cell ^ m.Negated[a][i]
		behind := cell >> shift << shift
		ahead[a] = behind + 1<<shift
		atCorner = atCorner && enter < (float32(behind)-from+m.CellEpsilon)*inverse
		early[a] = (float32(ahead[a]) - from - m.CellEpsilon) * inverse
		late[a] = (float32(ahead[a]) - from + m.CellEpsilon) * inverse
	}
	level := shift / LevelBits
	index := m.Origins[level] + m.Cell[1][i]>>shift*m.Pitches[level] + m.Cell[0][i]>>shift
	top := m.Heights[min(uint32(index), uint32(len(m.Heights)-1))]
	exit, exitLate := lesser(early[0], early[1]), lesser(late[0], late[1])
	lowest := m.From[2][i] + lesser(float32(enter*m.Pace[2][i]), float32(lesser(exitLate, end)*m.Pace[2][i]))
	switch leaves := exit <= end; {
	case atCorner || leaves && greater(early[0], early[1]) <= exitLate:
		m.Doubtful |= 1 << i
	case lowest < top && shift == 0:
		m.Stopped |= 1 << i
	case lowest < top:
		m.Shift[i] -= LevelBits
	case !leaves:
		m.Cleared |= 1 << i
	default:
		m.Enter[i], m.Inside[i] = exit, exitLate
		line := ahead[1]
		if early[0] < early[1] {
			line = ahead[0]
		}
		if line>>shift%(1<<LevelBits) == 0 {
			m.Shift[i] = min(shift+LevelBits, m.TopShift)
		}
	}
}
