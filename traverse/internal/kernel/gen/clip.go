package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func init() {
	families["rasters"] = []func(){clip, sortEyes, boundStrips, envelope, overColumns, overCanopy, overTerrain, throughVoxels, throughLifted}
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
	Store(s.of(&s.Ended, done), p.Of(s.of(&s.Eye, i)))
	Store(s.of(&s.Depths, done), p.Of(depths))
	p.Advance(done)
	Put64(s.at(&s.Done), done)
}

func (s segments) depthOf(sum Operand) Vector {
	return Nearest(Min(Max(Mul(sum, s.each(&s.Extinction)), Float(0)), Float(kernel.Dark)))
}

// lanes has a bit for each lane of a vector that holds a segment.
func (s segments) lanes(i Scalar) Scalar { return Before(s.at(&s.Len), i, Get64(Imm(1<<Width-1))) }

func clip() {
	Begin("clip", "c", "s")
	c, at := Parameter[kernel.Clipper]("c")
	s, each := segmentsParameter(), func(field any) Vector { return Broadcast(at(field)) }
	next, length, full := Get64(at(&c.Next)), Get64(s.at(&s.Len)), NewLabel("full")
	Loop(next, LengthOf(at(&c.Depths)), Width, func() {
		JumpIf(length, Greater, Imm(kernel.MostSegments-Width), full)
		lit, passed := MoveMask(AboveI(Integer(kernel.Dark), Item(Get64(at(&c.Depths)), next))), NewLabel("passed")
		JumpIfZero(lit, passed)
		var eye [4]Vector
		for k := range eye {
			eye[k] = Load(Item(Get64(at(&c.Offsets[k])), next))
		}
		from := [3]Vector{2: Add(Mul(eye[2], each(&c.Upright)), each(&c.Shift[2]))}
		enter, leave := each(&c.Begin), Min(Sub(Mul(eye[3], each(&c.PerRise)), each(&c.Passed)), each(&c.End))
		for a := range from {
			if a < 2 {
				from[a] = Add(Dot(eye[0], each(&c.Level[a][0]), eye[1], each(&c.Level[a][1])), each(&c.Shift[a]))
			}
			inverse := s.each(&s.Inverse[a])
			enter, leave = Max(Mul(Sub(each(&c.Near[a]), from[a]), inverse), enter), Min(Mul(Sub(each(&c.Far[a]), from[a]), inverse), leave)
		}
		AndWith(lit, MoveMask(Below(enter, leave)))
		JumpIfZero(lit, passed)
		p := Compress(lit)
		across := Add(Dot(from[0], each(&c.Across[0]), from[1], each(&c.Across[1])), each(&c.Across[2]))
		strip := Floor(across)
		strip = Nearest(Add(strip, Mul(Floor(Mul(Sub(across, strip), each(&c.Phases))), each(&c.PhasePitch))))
		for a := range from {
			Store(s.of(&s.From[a], length), p.Of(from[a]))
		}
		Store(s.of(&s.Enter, length), p.Of(enter))
		Store(s.of(&s.Leave, length), p.Of(leave))
		Store(s.of(&s.Strip, length), p.Of(strip))
		Store(s.of(&s.Eye, length), AddI(p.Lanes, Broadcast(next)))
		Store(s.of(&s.Sum, length), Zero())
		p.Advance(length)
		Mark(passed)
	})
	Mark(full)
	Put64(at(&c.Next), next)
	Put64(s.at(&s.Len), length)
}

func sortEyes() {
	Begin("sortEyes", "s")
	s, at := Parameter[kernel.Sorter]("s")
	all, sky, unsure, passing := Get64(at(&s.Depths)), Get64(at(&s.Sky)), Get64(at(&s.Unsure)), Get64(at(&s.Passing))
	skies, unsures, table := Get64(Imm(0)), Get64(Imm(0)), CompressTable()
	Count(LengthOf(at(&s.Depths)), Width, func(i Scalar) {
		depths, first := Load(Item(all, i)), Broadcast(i)
		p := CompressWith(table, MoveMask(AboveI(Integer(kernel.Dark), depths)))
		Store(Item(sky, skies), AddI(p.Lanes, first))
		Store(Item(passing, skies), p.Of(depths))
		p.Advance(skies)
		p = CompressWith(table, MoveMask(EqualI(depths, Integer(kernel.Doubtful))))
		Store(Item(unsure, unsures), AddI(p.Lanes, first))
		p.Advance(unsures)
	})
	Put64(at(&s.Skies), skies)
	Put64(at(&s.Unsures), unsures)
}
