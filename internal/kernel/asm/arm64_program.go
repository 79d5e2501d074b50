package main

import (
	"fmt"
	"slices"
	"strings"
)

// Avo knows only amd64. For arm64 a program is lines of text, with virtual registers
// among the arguments that fill them in.
type program struct {
	prologue, body []line   // the prologue loads the parameters and constants
	loops          [][2]int // the first and last lines of each loop in the body, inner loops first
}

type line struct {
	format    string
	arguments []any
}

// A virtual register prints as the number of its real one.
type virtual struct {
	isVector    bool
	number      int
	first, last int // the lines between which it holds a value
}

func (v *virtual) String() string { return fmt.Sprint(v.number) }

// An encoding is a vector instruction that Go's assembler has no name for. It prints
// as a WORD, with the architecture's name for it in a comment.
type encoding struct {
	name     string
	bits     uint32
	operands []*virtual // the result, and then one source or two
}

func (e encoding) String() string {
	var names []string
	for i, operand := range e.operands {
		e.bits |= uint32(operand.number) << [...]int{0, 5, 16}[i]
		names = append(names, fmt.Sprintf("v%d.4s", operand.number))
	}
	return fmt.Sprintf("WORD $%#08x // %s %s", e.bits, e.name, strings.Join(names, ", "))
}

func (l line) registers() (all []*virtual) {
	for _, argument := range l.arguments {
		switch a := argument.(type) {
		case *virtual:
			all = append(all, a)
		case encoding:
			all = append(all, a.operands...)
		}
	}
	return all
}

// lifetimes sets each register's first and last line, and returns them in order of the first.
// A value that enters a loop lives to the loop's end, as the next turn needs it too.
func (p *program) lifetimes(lines []line) (all []*virtual) {
	for i, l := range lines {
		for _, v := range l.registers() {
			if !slices.Contains(all, v) {
				all, v.first = append(all, v), i
			}
			v.last = i
		}
	}
	for _, loop := range p.loops {
		start, end := len(p.prologue)+loop[0], len(p.prologue)+loop[1]
		for _, v := range all {
			if v.first < start && v.last >= start {
				v.last = max(v.last, end)
			}
		}
	}
	return all
}

// text gives every virtual register the first real one that is free, and returns the program.
func (p *program) text() (string, error) {
	lines := slices.Concat(p.prologue, p.body)
	// The line after which each real register is free. R18 belongs to the system, and those from R26 to Go.
	words, vectors := make([]int, 26), make([]int, 32)
	words[18] = len(lines)
	for _, v := range p.lifetimes(lines) {
		busy := words
		if v.isVector {
			busy = vectors
		}
		if v.number = slices.IndexFunc(busy, func(until int) bool { return until <= v.first }); v.number < 0 {
			return "", fmt.Errorf("no register is free at %q", lines[v.first].format)
		}
		busy[v.number] = max(v.last, v.first+1)
	}
	var text strings.Builder
	for _, l := range lines {
		if !strings.HasSuffix(l.format, ":") {
			text.WriteByte('\t')
		}
		fmt.Fprintf(&text, l.format+"\n", l.arguments...)
	}
	return text.String(), nil
}
