package shader

import (
	"fmt"
	"strings"
)

// word is a word, a quoted string or a brace. Its line is 0 at the end of the text.
type word struct {
	text       string
	quoted     bool
	line       int
	startsLine bool
}

func (w word) opens() bool   { return !w.quoted && w.text == "{" }
func (w word) closes() bool  { return !w.quoted && w.text == "}" }
func (w word) isBrace() bool { return w.opens() || w.closes() }
func (w word) isEnd() bool   { return w.line == 0 }

// lexer differs from the tokenizer of entities in that it counts lines, and
// lets no open quote or comment swallow the rest of the text.
type lexer struct {
	rest           string
	line, lastLine int // of rest, and of the last word
	noCommentEnds  bool
	flaw           string
	flawLine       int
}

func newLexer(text string) lexer {
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") { // some line ends as on an old Mac
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	z := lexer{rest: strings.TrimPrefix(text, "\ufeff"), line: 1}
	if at := strings.IndexByte(strings.TrimRight(z.rest, "\x00"), 0); at >= 0 {
		z.flag(1+strings.Count(z.rest[:at], "\n"), "a NUL byte, as in UTF-16")
	}
	return z
}

// flag keeps the earliest syntax error.
func (z *lexer) flag(line int, format string, args ...any) {
	if z.flaw == "" || line < z.flawLine {
		z.flaw, z.flawLine = fmt.Sprintf("line %d: %s", line, fmt.Sprintf(format, args...)), line
	}
}

func (z *lexer) next() word {
	if z.skipBlanks(); z.rest == "" {
		return word{}
	}
	w := word{line: z.line, startsLine: z.line != z.lastLine}
	z.lastLine = z.line
	if z.rest[0] == '"' {
		w.quoted, w.text = true, z.take(1, func(c byte) bool { return c == '"' || c == '\n' })[1:]
		var closed bool
		if z.rest, closed = strings.CutPrefix(z.rest, `"`); !closed {
			z.flag(w.line, "a quote is not closed")
		}
		return w
	}
	// The engine needs space round a brace, and other tools do not.
	isBrace := func(c byte) bool { return c == '{' || c == '}' }
	alone := isBrace(z.rest[0])
	w.text = z.take(1, func(c byte) bool { return alone || c <= ' ' || isBrace(c) })
	return w
}

// take consumes some bytes, and then those before the next that ends a word.
func (z *lexer) take(length int, ends func(byte) bool) (text string) {
	for length < len(z.rest) && !ends(z.rest[length]) {
		length++
	}
	text, z.rest = z.rest[:length], z.rest[length:]
	return text
}

// skipBlanks passes white space and comments.
func (z *lexer) skipBlanks() {
	for z.rest != "" {
		switch {
		case z.rest[0] == '\n':
			z.rest, z.line = z.rest[1:], z.line+1
		case z.rest[0] <= ' ':
			z.rest = z.rest[1:]
		case strings.HasPrefix(z.rest, "//"):
			z.take(2, func(c byte) bool { return c == '\n' })
		case strings.HasPrefix(z.rest, "/*"):
			z.skipComment()
		default:
			return
		}
	}
}

func (z *lexer) skipComment() {
	if z.rest = z.rest[2:]; z.noCommentEnds {
		return
	}
	if comment, rest, closed := strings.Cut(z.rest, "*/"); closed {
		z.rest, z.line = rest, z.line+strings.Count(comment, "\n")
	} else {
		z.noCommentEnds = true
		z.flag(z.line, "a /* comment is not closed")
	}
}
