package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func init() {
	families["rasters"] = []func(){clip, boundStrips, envelope, overColumns, overCanopy, overTerrain, throughVoxels, throughLifted}
}

// segments is the parameter that the kernels of rasters share.
type segments struct {
	*kernel.Segments
	at Fields
}

func segmentsParameter() segments {
	model, at := Parameter[kernel.Segments]("s")
	return segments{model, at}
}

func (s segments) each(field any) Vector { return Broadcast(s.at(field)) }

func (s segments) of(column any, i Scalar) Address { return s.at(column).Idx(i, 4) }

// finish lists the results of those of some lanes that are not zero.
func (s segments) finish(i, lanes Scalar, depths Vector) {
	AndWith(lanes, MoveMask(AboveI(depths, Integer(0))))
	p, done := Compress(lanes), Get64(s.at(&s.Done))
	Store(s.of(&s.Slots, done), p.Of(s.of(&s.Slot, i)))
	Store(s.of(&s.Depths, done), p.Of(depths))
	p.Advance(done)
	Put64(s.at(&s.Done), done)
}

func (s segments) depthOf(sum Operand) Vector {
	return Nearest(Min(Max(Mul(sum, s.each(&s.Extinction)), Float(0)), Float(kernel.Dark)))
}

// lanes has a bit for each lane of a vector that holds a segment.
func (s segments) lanes(i Scalar) Scalar { return Before(s.at(&s.Len), i, Get64(Imm(1<<Width-1))) }

// fours loads four numbers from each lane's place in an array.
func fours(array Scalar, index Operand) [4]Vector {
	places := Spill(index)
	return LoadColumns(func(lane int) Address { return Item(array, Get32(places.Offset(4*lane))) }, 0, 4)
}

func clip() {
	Begin("clip", "c", "s")
	c, at := Parameter[kernel.Clipper]("c")
	s, each := segmentsParameter(), func(field any) Vector { return Broadcast(at(field)) }
	next, length, full := Get64(at(&c.Next)), Get64(s.at(&s.Len)), NewLabel("full")
	Loop(next, LengthOf(at(&c.Eyes)), Width, func() {
		JumpIf(length, Greater, Imm(kernel.MostSegments-Width), full)
		eye := fours(Get64(at(&c.Offsets)), ShiftLeft(Item(Get64(at(&c.Eyes)), next), 2))
		from := [3]Vector{2: Add(Mul(eye[2], each(&c.Upright)), each(&c.Shift[2]))}
		enter, leave := each(&c.Begin), Min(Sub(Mul(eye[3], each(&c.PerRise)), each(&c.Passed)), each(&c.End))
		for a := range from {
			if a < 2 {
				from[a] = Add(Dot(eye[0], each(&c.Level[a][0]), eye[1], each(&c.Level[a][1])), each(&c.Shift[a]))
			}
			inverse := s.each(&s.Inverse[a])
			enter, leave = Max(Mul(Sub(each(&c.Near[a]), from[a]), inverse), enter), Min(Mul(Sub(each(&c.Far[a]), from[a]), inverse), leave)
		}
		lit := AboveI(Integer(kernel.Dark), Item(Get64(at(&c.Depths)), next))
		p := Compress(Before(LengthOf(at(&c.Eyes)), next, MoveMask(And(lit, Below(enter, leave)))))
		across := Add(Dot(from[0], each(&c.Across[0]), from[1], each(&c.Across[1])), each(&c.Across[2]))
		strip := Floor(across)
		strip = Nearest(Add(strip, Mul(Floor(Mul(Sub(across, strip), each(&c.Phases))), each(&c.PhasePitch))))
		for a := range from {
			Store(s.of(&s.From[a], length), p.Of(from[a]))
		}
		Store(s.of(&s.Enter, length), p.Of(enter))
		Store(s.of(&s.Leave, length), p.Of(leave))
		Store(s.of(&s.Strip, length), p.Of(strip))
		Store(s.of(&s.Slot, length), AddI(p.Lanes, Broadcast(next)))
		Store(s.of(&s.Sum, length), Zero())
		p.Advance(length)
	})
	Mark(full)
	Put64(at(&c.Next), next)
	Put64(s.at(&s.Len), length)
}
