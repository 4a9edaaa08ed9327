package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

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
	Count(at(&b.Going.Len), 1, func(i Scalar) {
		w, known := walk(Get32(going(i))), NewLabel("known")
		JumpUnlessZero(Get64(w.at(&w.Brick)), known)
		w.lookUp(LoadHalf(w.at(&w.At)))
		Mark(known)
	})
	Put64(at(&b.Stopped.Len), Imm(0))
	done := NewLabel("done")
	Count(Imm(kernel.MostRounds), 1, func(Scalar) {
		JumpIf(Get64(at(&b.Stopped.Len)), GreaterOrEqual, at(&b.Going.Len), done)
		AddTo(at(&b.Steps), Get64(at(&b.Going.Len)))
		kept := Get64(Imm(0))
		Count(at(&b.Going.Len), 1, func(i Scalar) {
			stopped, next, number := NewLabel("stopped"), NewLabel("next"), Get32(going(i))
			Put32(going(kept), number)
			walk(number).step(stopped)
			AddTo(kept, Imm(1))
			Jump(next)
			Mark(stopped)
			Put32(at(&b.Stopped.Rays).Idx(Get64(at(&b.Stopped.Len)), 4), Get32(going(kept)))
			AddTo(at(&b.Stopped.Len), Imm(1))
			Mark(next)
		})
		Put64(at(&b.Going.Len), kept)
	})
	Mark(done)
}

func (w blockWalk) step(stopped Label) {
	brick := At(Get64(w.at(&w.Brick)))
	opaque := ShiftedDown(Get64(brick), Get64(w.at(&w.Bit)))
	AndWith(opaque, Imm(1))
	Put8(w.at(&w.Opaque), opaque)
	JumpUnlessZero(opaque, stopped)

	cell, next, period := LoadHalf(w.at(&w.At)), Load(w.at(&w.Next)), Load(w.at(&w.Period))
	rests := Widen(AndNot(cell, Broadcast(Get8(brick.Offset(8)))))
	exits := Add64(next, Mul64(rests, period))
	time := Across64(Min64, exits)
	face := LowestBit(MoveMask64(Equal64(exits, time)))
	StoreFirst64(w.at(&w.Time), time)
	Put64(w.at(&w.Face), face)

	// A constant that is all but infinite in the lane of the face takes that to the end of the cube, and one more out.
	inFace := func(name string, value float64) Address {
		bits := math.Float64bits(value)
		table := Table(name, 4*Width, func(i int) uint32 {
			if i%Width/2 != i/Width {
				return 0
			}
			return uint32(bits >> (32 * (i % 2)))
		})
		return Item(AddressOf(table), Times(face, Width))
	}
	passed := Max64(Ceil64(Mul64(Sub64(time, next), w.at(&w.Rate))), inFace("faceMost", math.MaxInt32))
	cells := Min64(passed, Add64(rests, inFace("faceOne", 1)))
	Store(w.at(&w.Next), Add64(next, Mul64(cells, period)))
	cell = AddI(cell, Nearest64(cells))
	StoreHalf(w.at(&w.At), cell)
	JumpIfAnyBit(MoveMask(AboveI(cell, LoadHalf(w.at(&w.Last)))), 0b1111, stopped)
	w.lookUp(cell)
}

// lookUp finds a cell's brick, and asks for its cache line.
func (w blockWalk) lookUp(cell Vector) {
	lanes := func(name string, x, y, z uint32) Address {
		return Table(name, Width, func(i int) uint32 { return [Width]uint32{x, y, z}[i] })
	}
	sum := func(v Vector) Scalar {
		v = AddI(v, Shuffle(v, [4]int{2, 3, 0, 1}))
		return First(AddI(v, Shuffle(v, [4]int{1, 0, 3, 2})))
	}
	const bitsOfBrick = 6
	own, brickBytes := Xor(cell, LoadHalf(w.at(&w.Flip))), uint32(SizeOf[kernel.Brick]())
	bricks := And(ShiftRight(own, kernel.BrickBits), Integer(kernel.BricksAcross-1))
	strides := lanes("brickStrides", brickBytes<<bitsOfBrick, kernel.BricksAcross*brickBytes<<bitsOfBrick, uint32(SizeOf[kernel.Layer]())<<bitsOfBrick)
	within := sum(AddI(MulI(bricks, strides), ShiftLeftEach(And(own, lanes("cellMasks", 3, 3, 3)), lanes("cellShifts", 0, 2, 4))))
	Put64(w.at(&w.Bit), within) // shifts read only its low bits
	ShiftDown(within, bitsOfBrick)

	chunk := Spill(ShiftRight(own, kernel.ChunkBits))
	row := Get32(chunk.Offset(8))
	MulBy(row, w.at(&w.PerSlab))
	AddTo(row, Get32(chunk.Offset(4)))
	const words = 3 // in a slice
	chunks := Get64(At(Get64(w.at(&w.Rows))).Idx(Times(row, words), 8))
	AddTo(within, At(chunks).Idx(Times(Get32(chunk), words), 8))
	Put64(w.at(&w.Brick), within)
	Prefetch(At(within))
	Prefetch(At(within).Offset(8))
}
