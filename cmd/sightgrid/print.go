package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// printJSON writes v, indented, to standard output.
func printJSON(cmd *cobra.Command, v any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// printable replaces what a terminal would obey, in text from a map or a user.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// printableLines is printable for a message, which keeps its lines and indents.
func printableLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = printable(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Join(lines, "\n")
}

// commaList prints values as flags take them: 1,2,3.
func commaList[T any](values []T) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprint(v)
	}
	return strings.Join(texts, ",")
}

// thousands prints a count as 1,234,567.
func thousands[N int | int32 | int64](count N) string {
	if count < 1000 {
		return strconv.FormatInt(int64(count), 10)
	}
	return fmt.Sprintf("%s,%03d", thousands(count/1000), count%1000)
}

// byteSize prints a size as 950 B, 12.3 kB or 4.5 MB.
func byteSize[N int | int64](bytes N) string {
	switch size := float64(bytes); {
	case size < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case size < 1e6:
		return fmt.Sprintf("%.1f kB", size/1e3)
	default:
		return fmt.Sprintf("%.1f MB", size/1e6)
	}
}
