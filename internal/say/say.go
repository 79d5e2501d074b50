// Package say writes numbers, places and text from maps as the reports show them.
package say

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
)

// Printable replaces what a terminal would obey, in text from a map or a user.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// PrintableLines is Printable for a message, which keeps its lines and indents.
func PrintableLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Join(lines, "\n")
}

// CommaList prints values as flags take them: 1,2,3.
func CommaList[T any](values []T) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprint(v)
	}
	return strings.Join(texts, ",")
}

// Quoted prints texts from a map or a user as "a", "b".
func Quoted(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}

// Thousands prints a count as 1,234,567.
func Thousands[N int | int32 | int64](count N) string {
	if count < 1000 {
		return strconv.FormatInt(int64(count), 10)
	}
	return fmt.Sprintf("%s,%03d", Thousands(count/1000), count%1000)
}

// Bytes prints a size as 950 B, 12.3 kB or 4.5 MB.
func Bytes[N int | int64](bytes N) string {
	switch size := float64(bytes); {
	case size < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case size < 1e6:
		return fmt.Sprintf("%.1f kB", size/1e3)
	default:
		return fmt.Sprintf("%.1f MB", size/1e6)
	}
}

// Count prints a number and its noun: 1 cell, 2 cells.
func Count[N int | int32 | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "ch") {
		noun += "e"
	}
	return Thousands(n) + " " + noun + "s"
}

// Percent prints a share as 12.3%.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Seconds prints a time as 1.2 s.
func Seconds(seconds float64) string { return fmt.Sprintf("%.1f s", seconds) }

// Units prints a length to the nearest map unit.
func Units(length float32) string { return Count(int64(math.Round(float64(length))), "unit") }

// Position prints a point to a tenth of a unit, as flags take it.
func Position(p mgl32.Vec3) string { return string(AppendPosition(nil, p)) }

// AppendPosition appends what [Position] returns.
func AppendPosition(dst []byte, p mgl32.Vec3) []byte {
	for _, coordinate := range p {
		tenths := int64(math.Round(10 * float64(coordinate)))
		if tenths < 0 {
			dst, tenths = append(dst, '-'), -tenths
		}
		if dst = strconv.AppendInt(dst, tenths/10, 10); tenths%10 != 0 {
			dst = append(dst, '.', '0'+byte(tenths%10))
		}
		dst = append(dst, ',')
	}
	return dst[:len(dst)-1]
}
