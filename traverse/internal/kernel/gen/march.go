package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// march emits the work on one vector of a march's lanes.
type march struct {
	*kernel.March
	at            Fields
	vector, first Scalar
}

// eachVector runs body for each vector that has a bit in a set of lanes.
func (m march) eachVector(set *uint64, body func(m march, lanes Scalar)) {
	Count(Imm(kernel.Rays/Width), 1, func(vector Scalar) {
		idle := NewLabel("idle")
		m.vector, m.first = vector, Times(vector, Width)
		lanes := Get8(m.bits(set))
		JumpIfZero(lanes, idle)
		body(m, lanes)
		Mark(idle)
	})
}

func (m march) bits(set *uint64) Address { return m.at(set).Idx(m.vector, 1) }
func (m march) column(part any) Address  { return m.at(part).Idx(m.first, 4) }
func (m march) constant(part any) Vector { return Broadcast(m.at(part)) }

func startMarch() {
	Begin("startMarch", "m", "w")
	var m march
	m.March, m.at = Parameter[kernel.March]("m")
	w, at := Parameter[kernel.Wavefront]("w")
	Put64(m.at(&m.Doubtful), Imm(0))
	m.eachVector(&m.Entering, func(m march, lanes Scalar) {
		r, entering := wavefront{w, at}.ray(m.first), Spill(MaskOf(lanes))
		set := func(part any, v Operand) { Store(m.column(part), Blend(entering, v, m.column(part))) }
		origin, dir := r.columns(&r.Origin, 4), r.columns(&r.Backward, 3)
		for a := range 3 {
			origin[a], dir[a] = Sub(origin[a], m.constant(&m.Site[a])), Div(Float(-1), dir[a])
		}
		height := func(v [4]Vector) Vector {
			return Dot(v[0], m.constant(&m.Tilt[0]), v[1], m.constant(&m.Tilt[1]), v[2], m.constant(&m.PerUnit[2]))
		}
		from, rise := Sub(height(origin), m.constant(&m.Epsilon)), height(dir)
		set(&m.From[2], from)
		set(&m.Pace[2], rise)
		atHighest, enter, end := Div(Sub(m.constant(&m.Highest), from), rise), Zero(), Add(origin[3], m.constant(&m.Epsilon))
		var edge [2]Address
		for a := range 2 {
			pace, cells, epsilon := Mul(dir[a], m.constant(&m.PerUnit[a])), m.constant(&m.Cells[a]), m.constant(&m.CellEpsilon)
			from, inverse := FlipSign(Mul(origin[a], m.constant(&m.PerUnit[a])), pace), Div(Float(1), Abs(pace))
			set(&m.Negated[a], ShiftRightSigned(pace, 31))
			set(&m.From[a], from)
			set(&m.Pace[a], Abs(pace))
			set(&m.Inverse[a], inverse)
			edge[a] = Spill(Blend(pace, Sub(Zero(), cells), Zero()))
			toEdge := Sub(edge[a], from)
			enter = Max(Mul(Sub(toEdge, epsilon), inverse), enter)
			end = Min(Mul(Add(toEdge, cells, epsilon), inverse), end)
		}
		enter, end = Blend(rise, Max(atHighest, enter), enter), Blend(rise, end, Min(atHighest, end))
		set(&m.Enter, enter)
		set(&m.Inside, enter)
		set(&m.End, end)
		set(&m.Shift, MinI(m.constant(&m.TopShift), Integer(kernel.FirstShift)))
		doubtful := Zero()
		for a := range 2 {
			at := Add(Mul(enter, m.column(&m.Pace[a])), m.column(&m.From[a]))
			line := Floor(Add(at, Float(0.5)))
			doubtful = Or(doubtful, And(Below(Abs(Sub(at, line)), m.constant(&m.CellEpsilon)), Below(edge[a], line)))
		}
		Put8(m.bits(&m.Doubtful), MoveMask(And(doubtful, entering)))
	})
}

// columns returns up to four fields of four bytes each, from this ray and the next in a vector.
func (r ray) columns(first any, count int) [4]Vector {
	return LoadColumns(func(lane int) Address { return r.at(first).Offset(lane * SizeOf[kernel.Ray]()) }, 0, count)
}

// locate sets the busy lanes' cells, and returns the tops of their blocks. It is a pass of its own,
// so that the cache misses of all lanes overlap.
func (m march) locate() (tops Address) {
	last := Get64(LengthOf(m.at(&m.Heights)))
	SubFrom(last, Imm(1))
	heights, lastIndex := Get64(m.at(&m.Heights)), Broadcast(last)
	tops = Local(4 * kernel.Rays)
	m.eachVector(&m.Busy, func(m march, _ Scalar) {
		shift := Load(m.column(&m.Shift))
		var block [2]Vector
		for a := range block {
			cell := Truncate(Floor(Add(Mul(m.column(&m.Inside), m.column(&m.Pace[a])), m.column(&m.From[a]))))
			cell = Xor(cell, m.column(&m.Negated[a]))
			Store(m.column(&m.Cell[a]), cell)
			block[a] = ShiftRightSignedEach(cell, shift)
		}
		level := ShiftRight(shift, kernel.LevelBits/2)
		index := AddI(MulI(block[1], Permute(m.at(&m.Pitches), level)), block[0], Permute(m.at(&m.Origins), level))
		Store(tops.Idx(m.first, 4), MinUnsigned(index, lastIndex))
	})
	m.eachVector(&m.Busy, func(m march, _ Scalar) {
		for lane := range Width {
			top := tops.Offset(4*lane).Idx(m.first, 4)
			Put32(top, Get32(Item(heights, Get32(top))))
		}
	})
	return tops
}

func stepMarch() {
	Begin("stepMarch", "m")
	var m march
	m.March, m.at = Parameter[kernel.March]("m")
	tops := m.locate()
	m.eachVector(&m.Busy, func(m march, _ Scalar) {
		shift, enter, epsilon := Load(m.column(&m.Shift)), Load(m.column(&m.Enter)), m.constant(&m.CellEpsilon)
		var ahead, early, late, recent [2]Vector
		for a := range 2 {
			from, inverse := Load(m.column(&m.From[a])), m.column(&m.Inverse[a])
			cell := Xor(m.column(&m.Cell[a]), m.column(&m.Negated[a]))
			behind := ShiftRightSignedEach(cell, shift)
			ahead[a] = AddI(behind, Integer(1))
			recent[a] = Below(enter, Mul(Add(Sub(ToFloat(ShiftLeftEach(behind, shift)), from), epsilon), inverse))
			toLine := Sub(ToFloat(ShiftLeftEach(ahead[a], shift)), from)
			early[a], late[a] = Mul(Sub(toLine, epsilon), inverse), Mul(Add(toLine, epsilon), inverse)
			if a == 1 {
				recent[0] = And(recent[0], recent[1])
			}
		}
		line := Blend(Below(early[0], early[1]), ahead[0], ahead[1])
		exit, exitLate, end := Min(early[0], early[1]), Min(late[0], late[1]), Load(m.column(&m.End))
		leaves := AtMost(exit, end)
		doubtful := Or(recent[0], And(leaves, AtMost(Max(early[0], early[1]), exitLate)))
		rise := m.column(&m.Pace[2])
		lowest := Add(Min(Mul(enter, rise), Mul(Min(exitLate, end), rise)), m.column(&m.From[2]))
		within := AtMost(enter, end)
		below := Below(lowest, tops.Idx(m.first, 4))

		sure := AndNot(doubtful, within)
		finest, moves := EqualI(shift, Integer(0)), And(AndNot(below, sure), leaves)
		below = And(below, sure)
		doubtful = And(doubtful, within)
		Put8(m.bits(&m.Doubtful), MoveMask(doubtful))
		Put8(m.bits(&m.Stopped), MoveMask(And(below, finest)))
		Put8(m.bits(&m.Cleared), MoveMask(AndNot(Or(doubtful, below, moves), Integer(-1))))
		Store(m.column(&m.Enter), Blend(moves, exit, enter))
		Store(m.column(&m.Inside), Blend(moves, exitLate, m.column(&m.Inside)))
		up := And(moves, EqualI(And(line, Integer(1<<kernel.LevelBits-1)), Integer(0)), Integer(kernel.LevelBits))
		down := And(AndNot(finest, below), Integer(kernel.LevelBits))
		Store(m.column(&m.Shift), MinI(SubI(AddI(shift, up), down), m.constant(&m.TopShift)))
	})
}
