package say

import (
	"fmt"
	"regexp"
	"strings"
)

// plainWord matches the words that Markdown makes nothing of: letters alone, or a number
// or a point, with the punctuation of a sentence round them.
var plainWord = regexp.MustCompile(`^[("]?([A-Za-z]+(['-][A-Za-z]+)*'?|-?\d[-\d.,]*%?)?[)"]?[,.;:]?$`)

// Markdown keeps the names in a sentence from becoming links, tags or @mentions. Every
// word that is not plain goes into a code span, which also suits a class or a path.
func Markdown(sentence string) string {
	words := strings.Fields(Printable(sentence))
	for i, word := range words {
		if !plainWord.MatchString(word) {
			name := strings.TrimRight(word, ",:;")
			words[i] = Code(name) + word[len(name):]
		}
	}
	return strings.Join(words, " ")
}

// Code puts text in a code span. By CommonMark's rules only a run of backticks as long as
// the opening one ends a span.
func Code(text string) string {
	text, fence := Printable(fmt.Sprintf("%.200s", text)), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
