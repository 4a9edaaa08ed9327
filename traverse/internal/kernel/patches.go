package kernel

import "math"

// HopPatches is the most patches in a hop over terrain.
const HopPatches = 4

// PatchHop is the part of a [Hop] that is particular to terrain. Its cells are offsets from the eye's own.
type PatchHop struct {
	Entry     [2]float32 // where in the first patch it begins, along the line and across it
	EntryRise float32
	Passes    [HopPatches]PatchPass // repeats without a Bulge fill it up
}

// PatchPass is the way over one patch.
type PatchPass struct {
	Patch, From, To int32   // it ends between these two vertices,
	Share, Rise     float32 // so far from the one to the other
	Bulge           float32 // half way, the ground is a quarter of this times the twist above its chord
	Within          int32   // all ones if it ends within the range
}

// Drape is [Shadower.Shadow] for terrain.
func (m *Shadower) Drape() { run(m, drapeVector, drapePortable) }

func drapePortable(m *Shadower) {
	for first := 0; first < len(m.Eyes); first += Width {
		var met, dark, known uint32
		for k := 0; k < len(m.Hops); k++ {
			hop, passes := &m.Hops[k], HopPatches
			if k == 0 {
				passes = FirstHopCells
			}
			var above uint32
			for lane, eye := range m.Eyes[first:][:Width] {
				i := first + lane
				meets, surely := m.meets(&m.PatchHops[hop.Patches], passes, m.Cell+i, eye)
				if surely || eye < m.Ring[int(hop.Under)+i]-hop.Rise {
					dark |= 1 << lane
				}
				if meets {
					met |= 1 << lane
				}
				if m.Ring[int(hop.Over)+i]-hop.Rise <= eye {
					known |= 1 << lane
				}
				if m.Ring[int(hop.Near)+i]-hop.Rise <= eye {
					above |= 1 << lane
				}
			}
			if dark|known|above == 1<<Width-1 {
				k += int(hop.Skip)
			}
			if dark|known == 1<<Width-1 || m.leavesField(first, &m.Hops[k]) {
				break
			}
		}
		setBits(m.Dark, first, met|dark)
		setBits(m.Unsure, first, met&^dark)
	}
}

// meets reports whether a gaze dips under any patch of a hop, and whether under one that is whole and in range.
func (m *Shadower) meets(hop *PatchHop, passes, cell int, eye float32) (meets, surely bool) {
	patch := cell + int(hop.Passes[0].Patch)
	corner := m.Heights[patch]
	perAlong, perAcross := m.Heights[patch+1]-corner, m.Heights[patch+m.Pitch]-corner
	before := eye - corner + hop.EntryRise - float32((perAlong+float32(m.Twists[patch]*hop.Entry[1]))*hop.Entry[0]) - float32(perAcross*hop.Entry[1])
	for k, pass := range hop.Passes[:passes] {
		from, twist := m.Heights[cell+int(pass.From)], m.Twists[cell+int(pass.Patch)]
		after := eye - from + pass.Rise - float32((m.Heights[cell+int(pass.To)]-from)*pass.Share)
		excess := float32(twist*pass.Bulge) - before - after
		dips := after < 0 || float32(before*4)*after < excess*greater(excess, 0) || k == 0 && before < 0
		meets, surely = meets || dips, surely || dips && int32(math.Float32bits(twist))&pass.Within&1 != 0
		before = after
	}
	return meets, surely
}

// setBits sets the bits of a vector of eyes.
func setBits(words []uint32, first int, bits uint32) {
	words[first/32] = words[first/32]&^((1<<Width-1)<<(first%32)) | bits<<(first%32)
}
