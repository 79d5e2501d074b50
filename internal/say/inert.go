package say

import (
	"bytes"
	"io"
	"sync"
)

// Inert returns a writer that keeps what passes through it from being taken for a
// command by a CI runner that reads the log. GitHub's runner obeys "##[" anywhere in
// a line, and "::" at the start of one. A map can hold both, in the name of a material
// or a class. The writer breaks each with a space, as "## [" and ": :".
func Inert(w io.Writer) io.Writer { return &inertWriter{w: w} }

type inertWriter struct {
	mutex   sync.Mutex
	w       io.Writer
	last    [2]byte // written, since a command may be split between two writes
	midLine bool    // the line has had a letter or digit, so "::" cannot start it
}

func (w *inertWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	safe := make([]byte, 0, len(text))
	for _, b := range text {
		switch {
		case b == '\n' || b == '\r':
			w.midLine = false
		case '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z':
			w.midLine = true
		case b == '[' && w.last == [2]byte{'#', '#'}, b == ':' && w.last[1] == ':' && !w.midLine:
			safe = append(safe, ' ')
		}
		safe, w.last = append(safe, b), [2]byte{w.last[1], b}
	}
	if _, err := w.w.Write(safe); err != nil {
		return 0, err
	}
	return len(text), nil
}

// InertJSON spells "##[" with an escape. The JSON then means the same as before, and
// passes through [Inert] unchanged.
func InertJSON(text []byte) []byte { return bytes.ReplaceAll(text, []byte("##["), []byte(`##\u005b`)) }
