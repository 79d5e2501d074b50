package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	separators    = ",;\t| "
	maxTitleLines = 100
	absent        = -1
)

// layout says where a file keeps the columns.
type layout struct {
	separator rune
	fields    []int // for each column, its field in a row, or absent
	width     int   // fields in the header; 0 without one
}

// readHeader consumes the lines up to the header. In a table without one it
// returns the first row, which it has consumed too.
func (r *Reader) readHeader(headerOptional bool) (firstRow string, err error) {
	var closest []string  // the fewest columns that any line lacked
	var notNumbers string // the line that would have been the first row
	for r.skipped < maxTitleLines {
		line, err := r.buffer.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		if line == "" {
			break
		}
		r.skipped++
		if strings.Trim(line, separators+"\"\n") == "" {
			continue
		}
		for _, separator := range separators {
			fields, _ := newCSV(strings.NewReader(line), separator).Read() // a title need not be CSV
			if headerOptional && closest == nil && r.isData(fields) {
				r.layout = positional(separator, len(r.columns))
				r.skipped--
				return line, nil
			}
		}
		// The space tells a comment from a spreadsheet's #DIV/0!.
		isComment := strings.HasPrefix(line, "# ")
		for _, separator := range separators {
			// Some programs, NumPy among them, write the header as a comment.
			fields, _ := newCSV(strings.NewReader(strings.TrimLeft(line, "# ")), separator).Read()
			missing, err := r.matchHeader(fields, separator)
			if len(missing) == 0 {
				return "", err
			}
			if !isComment && (closest == nil || len(missing) < len(closest)) {
				closest = missing
			}
		}
		if !isComment && notNumbers == "" {
			notNumbers = fmt.Sprintf("line %d, %.80q,", r.skipped, strings.TrimSpace(line))
		}
	}
	if closest == nil {
		return "", errors.New("the input is empty")
	}
	if headerOptional && len(closest) == len(r.columns) {
		return "", fmt.Errorf("%s is not %d numbers, and no line is the header %s", notNumbers, len(closest), strings.Join(closest, ","))
	}
	return "", fmt.Errorf("found no header row with the columns %s", strings.Join(closest, ", "))
}

// matchHeader takes names as the header, and returns the required columns that
// it lacks.
func (r *Reader) matchHeader(names []string, separator rune) (missing []string, err error) {
	r.layout = layout{separator: separator, width: len(names)}
	for _, column := range r.columns {
		matches := func(name string) bool { return strings.EqualFold(withoutGaps(name), withoutGaps(column.Name)) }
		field := slices.IndexFunc(names, matches)
		switch {
		case field == absent && !column.Optional:
			missing = append(missing, column.Name)
		case field != absent && slices.ContainsFunc(names[field+1:], matches):
			err = fmt.Errorf("line %d: two columns are called %s", r.skipped, column.Name)
		}
		r.fields = append(r.fields, field)
	}
	return missing, err
}

// withoutGaps makes "time_ms", "Time Ms" and "timeMs" alike but for case.
func withoutGaps(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
}

// isData reports whether fields start with a number for every column.
func (r *Reader) isData(fields []string) bool {
	return len(fields) >= len(r.columns) && !slices.ContainsFunc(fields[:len(r.columns)], func(field string) bool {
		_, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(field), ",", ".", 1), 64)
		return err != nil
	})
}

func positional(separator rune, columns int) layout {
	l := layout{separator: separator}
	for field := range columns {
		l.fields = append(l.fields, field)
	}
	return l
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma = separator
	rows.FieldsPerRecord = -1
	rows.ReuseRecord = true
	rows.TrimLeadingSpace = separator != '\t' // trimming tabs would swallow empty fields
	return rows
}
