package table

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRowBytes stops a file with no line ends, or an unclosed quote, from
// filling the memory. The header must lie within this many bytes too.
const maxRowBytes = 1 << 20

// textReader yields UTF-8 with "\n" line ends.
type textReader struct {
	source   io.Reader
	afterCR  bool
	sinceRow int // bytes read since the Reader last finished a row
}

// newTextReader undoes gzip, and the encoding that a byte-order mark names.
func newTextReader(r io.Reader) (*textReader, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return &textReader{source: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}, nil
}

func (t *textReader) Read(p []byte) (int, error) {
	if t.sinceRow > maxRowBytes {
		return 0, fmt.Errorf("a row is longer than %d bytes", maxRowBytes)
	}
	n, err := t.source.Read(p)
	t.sinceRow += n
	if !t.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !t.afterCR:
			kept = append(kept, c)
		}
		t.afterCR = c == '\r'
	}
	return len(kept), err
}
