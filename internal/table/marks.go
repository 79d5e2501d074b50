package table

import (
	"fmt"
	"strings"
)

// Spreadsheets separate with semicolons where the decimal mark is a comma, and
// there a point groups thousands. Other programs use semicolons with a decimal
// point. marks is the evidence of which kind a table is.
type marks struct {
	first     byte   // the first mark seen
	isDecimal bool   // it has stood where it cannot group thousands
	doubt     string // the error if it never does
}

// withDecimalPoint returns a number from a table that semicolons separate, as Go reads it.
func (r *Reader) withDecimalPoint(column int, text string) string {
	at := strings.IndexAny(text, ".,")
	if at < 0 {
		return text
	}
	m, whole := &r.marks, strings.TrimLeft(text[:at], "+-")
	if m.first != 0 && m.first != text[at] {
		r.reject(column, fmt.Sprintf("%q as the only mark in numbers, as earlier in the table", m.first))
	}
	m.first = text[at]
	if m.first == ',' || len(text)-at != len(".000") || len(whole) > 3 || whole == "0" {
		m.isDecimal = true
	} else if m.doubt == "" {
		m.doubt = fmt.Sprintf("line %d: the point in %q may be a decimal point or group thousands: "+
			"save the table without groups, and with commas between the fields", r.Line(), text)
	}
	return text[:at] + "." + text[at+1:]
}
