package arm64

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func (f *Function) print(numbers map[Reg]int) string {
	var lines []string
	for _, in := range f.code {
		operands := make([]int, len(in.operands))
		for k, r := range in.operands {
			operands[k] = numbers[r]
		}
		lines = append(lines, linesOf(in.Op, f.classes[in.result], numbers[in.result], operands)...)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\nTEXT ·%s(SB), $%d-%d\n", f.name, f.frameSize(), 8*f.parameters)
	for _, line := range append(pairAccesses(lines), "RET") {
		if !strings.HasSuffix(line, ":") {
			text.WriteByte('\t')
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

// frameSize leaves out the return address, which the assembler adds.
func (f *Function) frameSize() int {
	if f.frame == firstLocal {
		return 0
	}
	return f.frame - 8
}

func linesOf(op Op, class Class, result int, operands []int) []string {
	var before []string
	switch op.Kind {
	case Mark:
		return []string{op.Label + ":"}
	case Move:
		if result == operands[0] {
			return nil
		}
		op.Text = [...]string{General: "MOVD R{0}, R{d}", Vector: "VMOV V{0}.B16, V{d}.B16"}[class]
	case Select: // each form overwrites another of its operands
		overwritten := slices.Index(operands, result)
		if overwritten < 0 {
			before, overwritten = linesOf(Op{Kind: Move}, class, result, operands), 0
		}
		op.Text = [...]string{"VBSL V{2}.B16, V{1}.B16", "VBIF V{0}.B16, V{2}.B16", "VBIT V{0}.B16, V{1}.B16"}[overwritten] + ", V{d}.B16"
	}
	text := strings.ReplaceAll(op.Text, "{d}", strconv.Itoa(result))
	for k, number := range operands {
		text = strings.ReplaceAll(text, fmt.Sprintf("{%d}", k), strconv.Itoa(number))
	}
	if op.Word != 0 {
		word := op.Word | uint32(result)
		for k, number := range operands {
			word |= uint32(number) << [...]int{5, 16}[k]
		}
		text = fmt.Sprintf("WORD $0x%08x // %s", word, text)
	}
	return append(before, strings.Split(text+op.Label, "\n")...)
}

var (
	vectorLoad  = regexp.MustCompile(`^FMOVQ (?P<offset>\d+)(?P<base>\(\w+\)), (?P<register>F\d+)$`)
	vectorStore = regexp.MustCompile(`^FMOVQ (?P<register>F\d+), (?P<offset>\d+)(?P<base>\(\w+\))$`)
)

// pairAccesses makes one instruction of two that load or store consecutive vectors.
func pairAccesses(lines []string) (paired []string) {
	for len(lines) > 0 {
		line, used := lines[0], 1
		for form, format := range map[*regexp.Regexp]string{vectorLoad: "FLDPQ %[1]d%[2]s, (%[3]s, %[4]s)", vectorStore: "FSTPQ (%[3]s, %[4]s), %[1]d%[2]s"} {
			if len(lines) == 1 || !form.MatchString(lines[0]) || !form.MatchString(lines[1]) {
				continue
			}
			const farthest = 1008
			part := func(i int, name string) string { return form.ReplaceAllString(lines[i], "${"+name+"}") }
			offset, _ := strconv.Atoi(part(0, "offset"))
			consecutive := part(0, "base") == part(1, "base") && part(1, "offset") == strconv.Itoa(offset+16)
			if consecutive && offset <= farthest && part(0, "register") != part(1, "register") {
				line, used = fmt.Sprintf(format, offset, part(0, "base"), part(0, "register"), part(1, "register")), 2
			}
		}
		paired, lines = append(paired, line), lines[used:]
	}
	return paired
}
