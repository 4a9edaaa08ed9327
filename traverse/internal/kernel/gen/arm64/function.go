// Package arm64 turns instructions on any number of virtual registers into a function in Go's assembly.
// It is to the NEON back end what avo is to the others.
//
// The back end emits both halves of every vector, and each address where it is used. The passes here
// then drop what is computed twice or never read, take what they can out of loops, and assign registers.
package arm64

import "slices"

// Reg is a virtual register. Zero is none.
type Reg int

// Class is a kind of register.
type Class uint8

// The classes.
const (
	General Class = iota
	Vector
)

// Kind says what the passes may do with an instruction.
type Kind uint8

// The kinds of instruction.
const (
	Pure     Kind = iota // depends on its operands alone
	Constant             // is pure, and cheaper to repeat than to spill
	Move                 // copies its operand
	Select               // takes bits of its second operand where its first is set, and otherwise of its third
	Lookup               // is pure, and needs its first two operands in consecutive registers
	Insert               // changes a part of its result's register
	Load                 // reads memory
	Store                // writes memory
	Hint                 // does nothing that a program can see, but must stay
	Branch               // may go to its label
	Jump                 // goes to its label
	Mark                 // is its label
)

// Op is an instruction without its registers.
type Op struct {
	Kind Kind

	// Text is in Go's syntax, with {d} for the number of the result's register, and {0}, {1} and so on for
	// the operands'. Flags never pass from one Op to another, so a comparison and its use are two lines of one.
	Text string

	// Word encodes an instruction that Go's assembler lacks, with its register fields empty. Text is then in Arm's syntax.
	Word uint32

	Label string
}

type instruction struct {
	Op
	result   Reg
	operands []Reg
}

// reads lists the registers whose values the instruction needs.
func (in instruction) reads() []Reg {
	if in.Kind == Insert {
		return append(slices.Clone(in.operands), in.result)
	}
	return in.operands
}

func (in instruction) pure() bool { return in.Kind <= Lookup }

func (in instruction) jumps() bool { return in.Kind == Branch || in.Kind == Jump }

// Function is a leaf function whose parameters are pointers. A register is written before it is read, on every path.
type Function struct {
	name       string
	parameters int
	code       []instruction
	classes    []Class // by register
	frame      int     // bytes in use, from the stack pointer
}

// firstLocal is past the return address, and keeps vectors aligned.
const firstLocal = 16

// NewFunction starts a function.
func NewFunction(name string, parameters int) *Function {
	return &Function{name: name, parameters: parameters, classes: []Class{General}, frame: firstLocal}
}

// NewReg returns a register that is still to be written.
func (f *Function) NewReg(class Class) Reg {
	f.classes = append(f.classes, class)
	return Reg(len(f.classes) - 1)
}

// Reserve returns the offset from the stack pointer of some new bytes.
func (f *Function) Reserve(bytes int) int {
	offset := f.frame
	f.frame += (bytes + 15) &^ 15
	return offset
}

// Emit appends an instruction. Its result may be zero.
func (f *Function) Emit(op Op, result Reg, operands ...Reg) {
	f.code = append(f.code, instruction{op, result, slices.Clone(operands)})
}

// Assemble returns the function's text.
func (f *Function) Assemble() string {
	f.simplify()
	for f.hoist() {
		f.simplify()
	}
	return f.print(f.allocate())
}

// writes counts the instructions that write each register.
func (f *Function) writes(code []instruction) []int {
	counts := make([]int, len(f.classes))
	for _, in := range code {
		counts[in.result]++
	}
	return counts
}
