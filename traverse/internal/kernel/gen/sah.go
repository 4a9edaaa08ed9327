package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

const boundsBytes = 4 * Width

// splitter emits the two halves of a split.
type splitter struct {
	*kernel.Splitter
	at Fields
}

func beginSplitter(name string) splitter {
	Begin(name, "s")
	s, at := Parameter[kernel.Splitter]("s")
	return splitter{s, at}
}

func constantBounds(name string, b kernel.Bounds) Address {
	return Table(name, Width, func(i int) uint32 { return uint32(b[i]) })
}

// eachBox runs body for the address of every so many boxes.
func (s splitter) eachBox(stride Operand, body func(box Address)) {
	box, end := Get64(s.at(&s.Boxes)), Times(LengthOf(s.at(&s.Boxes)), boundsBytes)
	AddTo(end, box)
	more := NewLabel("more")
	Mark(more)
	body(At(box))
	AddTo(box, stride)
	JumpIf(box, Less, end, more)
}

func (s splitter) bins(centre, scale Operand) Vector {
	return Truncate(Mul(ToFloat(SubI(centre, s.at(&s.Centres))), scale))
}

func evaluate() {
	s := beginSplitter("evaluate")
	empty, rowBytes := Load(constantBounds("empty", kernel.Empty)), SizeOf[[3]kernel.Bounds]()
	span := ToFloat(SubI(Integer(1), s.at(&s.Centres), SwapHalves(s.at(&s.Centres))))
	scale := Div(Mul(ToFloat(Broadcast(s.at(&s.Bins))), Float(kernel.BinsInset)), span)
	Store(s.at(&s.Scale), scale)
	Count(Times(s.at(&s.Bins), rowBytes), rowBytes, func(row Scalar) {
		for a := range 3 {
			Store(s.at(&s.Grid[0][a]).Idx(row, 1), empty)
		}
	})
	rows, oneMore := Local(4*Width), Load(constantBounds("counted", kernel.Bounds{kernel.Count: -1}))
	s.eachBox(Times(s.at(&s.Stride), boundsBytes), func(from Address) {
		box := Load(from)
		bins := s.bins(SubI(box, LoadHalf(from.Offset(boundsBytes/2))), scale)
		StoreHalf(rows, AddI(ShiftLeft(bins, 3), ShiftLeft(bins, 2)))
		for a := range 3 {
			bin := s.at(&s.Grid[0][a]).Idx(Get32(rows.Offset(4*a)), uint8(rowBytes/12))
			Store(bin, AddI(MinI(box, bin), oneMore))
		}
	})

	last := Get64(s.at(&s.Bins))
	SubFrom(last, Imm(1))
	below := s.newSum()
	Count(last, 1, func(k Scalar) { Store(s.at(&s.Beneath).Idx(Times(k, Width), 4), below(k)) })
	above, best, plane := s.newSum(), Copy(Float(float32(math.Inf(1)))), Zero()
	more := NewLabel("more")
	Mark(more)
	cost := Add(above(last), s.at(&s.Beneath).Offset(-4*Width).Idx(Times(last, Width), 4))
	Store(plane, Blend(Below(cost, best), Broadcast(last), plane))
	Store(best, Min(cost, best))
	SubFrom(last, Imm(1))
	JumpUnlessZero(last, more)
	Store(s.at(&s.Cost), best)
	Store(s.at(&s.Plane), plane)
}

// newSum returns a function that adds a bin of each axis to a sum, and returns its cost.
func (s splitter) newSum() func(bin Scalar) Vector {
	far := Integer(kernel.Empty[0])
	sum := [4]Vector{Copy(far), Copy(far), Copy(far), Zero()}
	return func(bin Scalar) Vector {
		row := Times(bin, SizeOf[[3]kernel.Bounds]())
		across := func(a int) Vector { return Load(s.at(&s.Grid[0][a]).Idx(row, 1)) }
		z := across(2)
		lanes := Transpose([4]Vector{across(0), across(1), z, z})
		var side [3]Vector
		for a := range side {
			Store(sum[a], MinI(sum[a], lanes[a]))
			side[a] = Mul(ToFloat(AddI(sum[a], SwapHalves(sum[a]))), Broadcast(s.at(&s.Size[a])))
		}
		Store(sum[3], SubI(sum[3], SwapHalves(lanes[3])))
		bits := Broadcast(s.at(&s.BlockBits))
		blocks := ShiftRightEach(AddI(sum[3], ShiftLeftEach(Integer(1), bits), Integer(-1)), bits)
		area := Dot(side[0], Add(side[1], side[2]), side[1], side[2])
		return Blend(EqualI(blocks, Integer(0)), Float(float32(math.Inf(1))), Mul(area, ToFloat(blocks)))
	}
}

func partition() {
	s := beginSplitter("partition")
	noBoxes, noCentres := constantBounds("empty", kernel.Empty), constantBounds("nocentres", kernel.NoExtent.Centres)
	boxes, centres := [2]Vector{Copy(noBoxes), Copy(noBoxes)}, [2]Vector{Copy(noCentres), Copy(noCentres)}
	axis, cut := Get64(s.at(&s.Axis)), GetSigned32(s.at(&s.Cut))
	front, ignored := Get64(s.at(&s.Boxes)), Load(Integer(math.MaxInt32))
	s.eachBox(Imm(boundsBytes), func(from Address) {
		// The next addresses wait for this test, so it is scalar, which takes fewer cycles.
		below := GetSigned32(from.Idx(axis, 4))
		SubFrom(below, cut)
		SubFrom(below, GetSigned32(from.Offset(boundsBytes/2).Idx(axis, 4)))
		ShiftDown(below, 32)
		box := Load(from)
		Store(from, At(front))
		Store(At(front), box)
		centre, floor := SubI(box, SwapHalves(box)), Xor(Broadcast(below), ignored)
		AndWith(below, Imm(boundsBytes))
		AddTo(front, below)

		// The side that does not get the box is offered the greatest numbers instead.
		for side := range boxes {
			Store(boxes[side], MinI(boxes[side], MaxI(floor, box)))
			Store(centres[side], MinI(centres[side], MaxI(floor, centre)))
			if side == 0 {
				floor = Xor(floor, Integer(-1))
			}
		}
	})
	for side := range boxes {
		Store(s.at(&s.Sides[side].Boxes), boxes[side])
		Store(s.at(&s.Sides[side].Centres), centres[side])
	}
	SubFrom(front, s.at(&s.Boxes))
	ShiftDown(front, 5)
	Put64(s.at(&s.Below), front)
}
