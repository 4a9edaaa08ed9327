package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

const bitsOfBrick = 6

// blockWalk emits the steps of one walk.
type blockWalk struct {
	*kernel.BlockWalk
	at Fields
}

func walkBlocks() {
	Begin("walkBlocks", "b")
	b, at := Parameter[kernel.BlockWalker]("b")
	walk := func(number Scalar) blockWalk {
		base := Times(number, SizeOf[kernel.BlockWalk]())
		AddTo(base, at(&b.Walks))
		w, fields := Pointee[kernel.BlockWalk](base)
		return blockWalk{w, fields}
	}
	going := func(i Scalar) Address { return at(&b.Going.Rays).Idx(i, 4) }
	// keep runs a pass, and moves the walks for which it jumps to those that have stopped.
	keep := func(pass func(w blockWalk, stopped Label)) {
		kept := Get64(Imm(0))
		Count(at(&b.Going.Len), 1, func(i Scalar) {
			stopped, next, number := NewLabel("stopped"), NewLabel("next"), Get32(going(i))
			Put32(going(kept), number)
			pass(walk(number), stopped)
			AddTo(kept, Imm(1))
			Jump(next)
			Mark(stopped)
			Put32(at(&b.Stopped.Rays).Idx(Get64(at(&b.Stopped.Len)), 4), Get32(going(kept)))
			AddTo(at(&b.Stopped.Len), Imm(1))
			Mark(next)
		})
		Put64(at(&b.Going.Len), kept)
	}
	Count(at(&b.Entering.Len), 1, func(i Scalar) {
		number := Get32(at(&b.Entering.Rays).Idx(i, 4))
		Put32(going(Get64(at(&b.Going.Len))), number)
		AddTo(at(&b.Going.Len), Imm(1))
		line := Times(number, SizeOf[kernel.BlockLine]())
		AddTo(line, at(&b.Lines))
		walk(number).begin(Pointee[kernel.BlockLine](line))
	})
	Put64(at(&b.Entering.Len), Imm(0))
	Put64(at(&b.Stopped.Len), Imm(0))
	done := NewLabel("done")
	Count(Imm(kernel.MostRounds), 1, func(Scalar) {
		JumpIf(Get64(at(&b.Stopped.Len)), GreaterOrEqual, at(&b.Going.Len), done)
		keep(blockWalk.lookUp)
		AddTo(at(&b.Steps), Get64(at(&b.Going.Len)))
		keep(blockWalk.step)
	})
	Mark(done)
}

func (w blockWalk) begin(l *kernel.BlockLine, line Fields) {
	b, blocks := Pointee[kernel.Blocks](Get64(line(&l.Blocks)))
	Put64(w.at(&w.Chunks), Get64(blocks(&b.Chunks)))
	Put64(w.at(&w.PerSlab), Get64(blocks(&b.PerSlab)))
	Put64(w.at(&w.Time), Imm(0))
	Put8(w.at(&w.Opaque), Get64(Imm(0)))

	from, pace, cells, one := Load(line(&l.From)), Load(line(&l.Pace)), Load(blocks(&b.Cells)), Load(Float64(1))
	octant := MoveMask64(pace)
	AndWith(octant, Imm(7))
	ShiftUp(octant, bitsOfBrick)
	Put64(w.at(&w.Octant), octant)
	ahead := And(Below64(Float64(0), pace), one)
	cell := Floor64(Min64(Max64(line(&l.Start), Float64(0)), Sub64(cells, one)))
	flip := Nearest64(Sub64(ahead, one))
	StoreHalf(w.at(&w.Flip), flip)
	StoreHalf(w.at(&w.At), Xor(Nearest64(cell), flip))
	StoreHalf(w.at(&w.Last), AddI(AndNot(flip, LoadHalf(blocks(&b.Tops))), Integer(-1)))

	inverse, perLength := Div64(one, pace), Mul64(Across64(Max64, Abs64(pace)), Float64(kernel.CellTime))
	leave := Min64(Across64(Min64, Mul64(Sub64(Mul64(cells, ahead), from), inverse)), Broadcast64(line(&l.Leave)))
	exits := WithLane64(Mul64(Sub64(Add64(cell, ahead), from), inverse), 3, leave)
	whole := func(length Vector) Vector {
		return Mul64(Round64(Mul64(Mul64(length, perLength), Float64(0.25))), Float64(4))
	}
	lanes := Widen(Load(LaneNumbers()))
	Store(w.at(&w.Next), Add64(whole(Max64(Sub64(exits, Broadcast64(line(&l.Enter))), Float64(0))), lanes))
	Store(w.at(&w.Period), whole(Abs64(inverse)))
	perTime := Div64(one, perLength)
	StoreFirst64(line(&l.PerTime), perTime)
	Store(w.at(&w.Rate), Mul64(Abs64(pace), perTime))
}

func (w blockWalk) step(stopped Label) {
	brick, bit := At(Get64(w.at(&w.Brick))), Get64(w.at(&w.Bit))
	opaque := ShiftedDown(Get64(brick), bit)
	AndWith(opaque, Imm(1))
	Put8(w.at(&w.Opaque), opaque)
	JumpUnlessZero(opaque, stopped)

	table := Table("bricksAhead", 2*len(kernel.BricksAhead), func(i int) uint32 { return uint32(kernel.BricksAhead[i/2] >> (i % 2 * 32)) })
	ahead, empty := Get64(At(AddressOf(table)).Idx(bit, 8)), Get64(Imm(0))
	AndWith(ahead, brick)
	CountIfZero(empty, ahead)
	mask := Get8(brick.Offset(8))
	OrWith(mask, Times(empty, 1<<kernel.BrickBits-1))

	cell, next, period := LoadHalf(w.at(&w.At)), Load(w.at(&w.Next)), Load(w.at(&w.Period))
	rests := Widen(AndNot(cell, Broadcast(mask)))
	exits := Add64(next, Mul64(rests, period))
	time := Across64(Min64, exits)
	first := Equal64(exits, time)
	StoreFirst64(w.at(&w.Time), time)
	Put64(w.at(&w.Face), LowestBit(MoveMask64(first)))
	passed := Min64(Max64(Ceil64(Mul64(Sub64(time, next), w.at(&w.Rate))), Float64(0)), rests)
	cells := Blend64(first, Add64(rests, Float64(1)), passed)
	Store(w.at(&w.Next), Add64(next, Mul64(cells, period)))
	StoreHalf(w.at(&w.At), AddI(cell, Nearest64(cells)))
}

// lookUp finds a cell's brick, and asks for its cache line. It jumps if the walk is past its last cell.
func (w blockWalk) lookUp(stopped Label) {
	cell := LoadHalf(w.at(&w.At))
	JumpUnlessZero(MoveMask(AboveI(cell, LoadHalf(w.at(&w.Last)))), stopped)
	lanes := func(name string, x, y, z uint32) Address {
		return Table(name, Width, func(i int) uint32 { return [Width]uint32{x, y, z}[i] })
	}
	sum := func(v Vector) Scalar {
		v = AddI(v, Shuffle(v, [4]int{2, 3, 0, 1}))
		return First(AddI(v, Shuffle(v, [4]int{1, 0, 3, 2})))
	}
	own, brickBytes := Xor(cell, LoadHalf(w.at(&w.Flip))), uint32(SizeOf[kernel.Brick]())
	bricks := And(ShiftRight(own, kernel.BrickBits), Integer(kernel.BricksAcross-1))
	strides := lanes("brickStrides", brickBytes<<bitsOfBrick, kernel.BricksAcross*brickBytes<<bitsOfBrick, uint32(SizeOf[kernel.Layer]())<<bitsOfBrick)
	within := sum(AddI(MulI(bricks, strides), ShiftLeftEach(And(own, lanes("cellMasks", 3, 3, 3)), lanes("cellShifts", 0, 2, 4))))
	bit := Get64(within)
	AndWith(bit, Imm(1<<bitsOfBrick-1))
	OrWith(bit, w.at(&w.Octant))
	Put64(w.at(&w.Bit), bit) // shifts read only its low bits
	ShiftDown(within, bitsOfBrick)

	chunk := Spill(ShiftRight(own, kernel.ChunkBits))
	row := Get32(chunk.Offset(8))
	MulBy(row, w.at(&w.PerSlab))
	AddTo(row, Get32(chunk.Offset(4)))
	const words = 3 // in a slice
	chunks := Get64(At(Get64(w.at(&w.Chunks))).Idx(Times(row, words), 8))
	AddTo(within, At(chunks).Idx(Times(Get32(chunk), words), 8))
	Put64(w.at(&w.Brick), within)
	Prefetch(At(within))
	Prefetch(At(within).Offset(8))
}
