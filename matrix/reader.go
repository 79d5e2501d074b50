package matrix

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
)

// Open reads and checks a whole .sgm file.
func Open(path string) (*Matrix, error) { return OpenWithin(path, MaxBytes) }

// OpenWithin is Open for a file that may come from anyone. It refuses, with [ErrTooLarge] and
// before it takes the memory, a file that may need more than so many bytes. The time that it
// takes is in proportion to those at most.
func OpenWithin(path string, budget int64) (*Matrix, error) {
	c, err := readContainer(path, budget)
	if err != nil {
		return nil, err
	}
	m, err := c.decode(budget)
	return m, inFile(path, err)
}

// OpenFor is Open for a server. bsp is the bytes of the map that it has loaded, and a
// matrix that was compiled from any others is refused with [ErrWrongMap].
func OpenFor(path string, bsp []byte) (*Matrix, error) {
	m, err := Open(path)
	if err != nil {
		return nil, err
	}
	if err := m.CheckMap(bsp); err != nil {
		return nil, inFile(path, err)
	}
	return m, nil
}

// Parse is Open for a file's bytes, which it does not keep.
func Parse(data []byte) (*Matrix, error) { return ParseWithin(data, MaxBytes) }

// ParseWithin is OpenWithin for a file's bytes, which it does not keep.
func ParseWithin(data []byte, budget int64) (*Matrix, error) {
	c, err := parseContainer(data)
	if err != nil {
		return nil, err
	}
	return c.decode(budget)
}

// Summary is what a file says of itself without being unpacked.
type Summary struct {
	Header
	Cells int
	Sizes Sizes
}

// ReadSummary checks a file's length and checksum and returns its summary. It
// takes a small part of the time of Open.
func ReadSummary(path string) (Summary, error) {
	c, err := readContainer(path, MaxBytes)
	if err != nil {
		return Summary{}, err
	}
	header, err := c.decodeHeader()
	return Summary{header, c.cells, c.sizes()}, inFile(path, err)
}

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

// readContainer looks at a file's start before it reads the rest, so a wrong
// file costs nothing, however large.
func readContainer(path string, budget int64) (*container, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, int64(preambleBytes))); err != nil {
		return nil, err
	}
	length, err := declaredLength(data.Bytes())
	if err := cmp.Or(err, checkBudget(int64(length), budget)); err != nil {
		return nil, inFile(path, err)
	}
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(int64(length), info.Size())) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, int64(length))); err != nil {
		return nil, err
	}
	c, err := parseContainer(data.Bytes())
	return c, inFile(path, err)
}
