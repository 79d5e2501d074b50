package output

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"regexp"
	"slices"
	"strings"
)

// Kind is a kind of file that the commands write.
type Kind struct {
	noun      string
	extension string               // that its name must have, if it has any; "" allows all
	isOurs    func(io.Reader) bool // reports whether sightgrid wrote a file, as this kind
}

// The kinds of output. Each also knows the files of earlier releases, where those can
// be told from other people's.
var (
	Matrix    = Kind{"a matrix", "", isMatrix}
	PNG       = Kind{"a picture", ".png", isPicture}
	Page      = Kind{"a web page", ".html", isPage}
	Bits      = Kind{"a NumPy array", "", isBits}
	Cells     = Kind{"a table of cells", "", isTable(`cell,x,y,z(,floor)?`, `\d+(,[-\d.]+){3}(,[01])?`)}
	Moves     = Kind{"a table of moves", "", isTable(`from,to,ms,kind`, `\d+,\d+,\d+,[a-z]+`)}
	Decisions = Kind{"a table of decisions", "", isTable(`time_ms,player,sleep_ms`, `[-\d.]+,\d+,[\d.]+`)}
)

// start returns up to so many of a file's first bytes, and none if it cannot be read.
func start(r io.Reader, size int64) []byte {
	data, err := io.ReadAll(io.LimitReader(r, size))
	if err != nil {
		return nil
	}
	return data
}

// isMatrix also accepts what a crash leaves of one: its first few bytes, or zeros.
func isMatrix(r io.Reader) bool {
	const signature, block = "\x89SGM", 64 << 10
	data := start(r, block)
	return len(data) > 0 && (strings.HasPrefix(signature, string(data[:min(len(data), len(signature))])) || len(bytes.Trim(data, "\x00")) == 0)
}

// isPage looks for the element that holds a page's data.
func isPage(r io.Reader) bool {
	data := start(r, 1<<20)
	return bytes.HasPrefix(data, []byte("<!doctype html")) && bytes.Contains(data, []byte(`<script type="application/gzip" id="model">`))
}

// isBits accepts an array of bytes that has a row of packed bits for each cell.
func isBits(r io.Reader) bool {
	const beforeShape = "{'descr': '|u1', 'fortran_order': False, 'shape': "
	magic, shape, _ := strings.Cut(string(start(r, 128)), beforeShape)
	var rows, columns int
	_, err := fmt.Sscanf(shape, "(%d, %d)", &rows, &columns)
	return err == nil && strings.HasPrefix(magic, "\x93NUMPY") && columns == (rows+7)/8
}

// isTable accepts CSV whose header and rows match two patterns. So a table to which
// someone has added a column or a note is not ours any more.
func isTable(header, row string) func(io.Reader) bool {
	return func(r io.Reader) bool {
		lines := bufio.NewScanner(r)
		form, rowForm := regexp.MustCompile("^"+header+"$"), regexp.MustCompile("^"+row+"$")
		for ; lines.Scan(); form = rowForm {
			if !form.Match(lines.Bytes()) {
				return false
			}
		}
		return lines.Err() == nil
	}
}

// A picture of ours has an empty private chunk, sgRD, after the header that every PNG
// starts with. The capital D tells an editor to drop the chunk when it changes the
// image, so a picture that someone has drawn on is not ours any more.
const (
	pngHeaderBytes = 33
	pngMark        = "\x00\x00\x00\x00sgRD\xec\x6a\xb7\x94" // length, name and checksum
)

func isPicture(r io.Reader) bool {
	data := start(r, int64(pngHeaderBytes+len(pngMark)))
	return bytes.HasPrefix(data, []byte("\x89PNG")) && bytes.HasSuffix(data, []byte(pngMark))
}

// WritePNG encodes a picture, with the mark that lets a later command replace it.
func WritePNG(w io.Writer, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	_, err := w.Write(slices.Insert(file.Bytes(), pngHeaderBytes, []byte(pngMark)...))
	return err
}
