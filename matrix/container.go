package matrix

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

// FormatVersion is the version of the files that this package writes. It reads
// that and every earlier one.
const FormatVersion = 3

// Limits, which bound what a file can make a reader allocate.
const (
	// MaxCells is the most cells that a matrix can have.
	MaxCells = 1_000_000

	maxFileBytes = 1 << 30
	maxOpenBytes = 3 << 29 // of unpacked tiles
)

// maxGridBytes is the limit on a grid's content, and so on its links, teleporters and pads.
// Released maps take about 20 bytes a cell.
func maxGridBytes(cells int) int { return 16<<20 + 512*cells }

// The reasons for refusing a file. Errors wrap them.
var (
	ErrNotMatrix = errors.New("not a .sgm file")
	ErrVersion   = errors.New("unsupported .sgm version")
	ErrDamaged   = errors.New("the file is damaged")
	ErrTooLarge  = errors.New("the matrix is too large")
	ErrWrongMap  = errors.New("the matrix is for another map, or another version of it")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

func checkLimits(cells, doors int, openBytes int64) error {
	switch {
	case cells > MaxCells:
		return fmt.Errorf("%w: %d cells, and the limit is %d", ErrTooLarge, cells, MaxCells)
	case doors > MaxDoors:
		return fmt.Errorf("%w: %d doors, and the limit is %d", ErrTooLarge, doors, MaxDoors)
	case openBytes > maxOpenBytes:
		return fmt.Errorf("%w: its tiles take %d MiB, and the limit is %d", ErrTooLarge, openBytes>>20, maxOpenBytes>>20)
	}
	return nil
}

const (
	// As in PNG, the magic shows up a transfer that changed line ends or the top bit.
	magic         = "\x89SGM\r\n\x1a\n"
	preambleBytes = len(magic) + 12
	lengthBytes   = 4
	checksumBytes = 4
)

// container is a file's sections, still encoded.
type container struct {
	version, cells int
	header, grid   []byte
	scenery        []byte // from version 3 on
	bands          [][layers][]byte
}

// sections returns pointers to the sections, in the order that they have in the file.
func (c *container) sections() []*[]byte {
	list := []*[]byte{&c.header, &c.grid}
	if c.version >= 3 {
		list = append(list, &c.scenery)
	}
	for band := range c.bands {
		for l := range layers {
			list = append(list, &c.bands[band][l])
		}
	}
	return list
}

func (c *container) sizes() Sizes {
	s := Sizes{File: preambleBytes + checksumBytes, Grid: lengthBytes + len(c.grid), Scenery: len(c.scenery)}
	for _, section := range c.sections() {
		s.File += lengthBytes + len(*section)
	}
	for _, band := range c.bands {
		s.Visibility += lengthBytes + len(band[openLayer])
		s.Eyes += len(band[eyeLayer])
		s.Doors += len(band[doorLayer])
	}
	return s
}

// openBytes bounds the memory that the tiles take once opened.
func (c *container) openBytes() (total int64) {
	for _, band := range c.bands {
		for _, section := range band {
			total += readTileCounts(section).openBytes()
		}
	}
	return total
}

func (c *container) write(out io.Writer) error {
	length := c.sizes().File
	if length > maxFileBytes {
		return errFileTooLarge(uint32(min(length, 1<<31-1)))
	}
	checksum := crc32.NewIEEE()
	// A bufio.Writer keeps its first error for Flush.
	w := bufio.NewWriter(io.MultiWriter(out, checksum))
	putUint32 := func(n int) { _, _ = w.Write(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), uint32(n))) }
	_, _ = w.WriteString(magic)
	putUint32(c.version)
	putUint32(length)
	putUint32(c.cells)
	for _, section := range c.sections() {
		putUint32(len(*section))
		_, _ = w.Write(*section)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	_, err := out.Write(binary.LittleEndian.AppendUint32(nil, checksum.Sum32()))
	return err
}

func errFileTooLarge(length uint32) error {
	return fmt.Errorf("%w: a file of %d MiB, and the limit is %d", ErrTooLarge, length>>20, maxFileBytes>>20)
}

// declaredLength checks the start of a file and returns the length it states.
func declaredLength(start []byte) (int, error) {
	switch text := string(start[:min(len(start), preambleBytes)]); {
	case text == "":
		return 0, fmt.Errorf("%w: it is empty", ErrNotMatrix)
	case strings.HasPrefix(text, "version https://git-"):
		return 0, fmt.Errorf("%w: it is a Git LFS pointer; run git lfs pull", ErrNotMatrix)
	case len(text) > 4 && text[1:4] == "BSP", strings.HasPrefix(text, "PK\x03\x04"):
		return 0, fmt.Errorf("%w: it is a map or an archive; compile it first", ErrNotMatrix)
	case !strings.HasPrefix(text, magic[:min(len(text), 4)]):
		return 0, ErrNotMatrix
	case len(text) < preambleBytes:
		return 0, damaged("it is cut short")
	case !strings.HasPrefix(text, magic):
		return 0, damaged("its first bytes are altered, as by a copy in text mode")
	}
	fields := start[len(magic):]
	if version := binary.LittleEndian.Uint32(fields); version < 1 || version > FormatVersion {
		return 0, fmt.Errorf("%w %d: this program reads versions 1 to %d", ErrVersion, version, FormatVersion)
	}
	length := binary.LittleEndian.Uint32(fields[4:])
	if length > maxFileBytes {
		return 0, errFileTooLarge(length)
	}
	return int(length), nil
}

// parseContainer checks that data is whole, and finds its sections.
func parseContainer(data []byte) (*container, error) {
	length, err := declaredLength(data)
	switch {
	case err != nil:
		return nil, err
	case len(data) < length:
		return nil, damaged("it is cut short, at %d bytes of %d", len(data), length)
	case len(data) > length || length < preambleBytes+checksumBytes:
		return nil, damaged("it is longer than the %d bytes that it states", length)
	}
	body := data[:length-checksumBytes]
	if crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(data[len(body):]) {
		return nil, damaged("its checksum does not match")
	}

	cells := int(min(binary.LittleEndian.Uint32(data[preambleBytes-4:]), 1<<31-1))
	if err := checkLimits(cells, 0, 0); err != nil {
		return nil, err
	}
	c, rest := &container{version: int(binary.LittleEndian.Uint32(data[len(magic):])), cells: cells, bands: make([][layers][]byte, bands(cells))}, body[preambleBytes:]
	for i, section := range c.sections() {
		if len(rest) < lengthBytes || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-lengthBytes) {
			return nil, damaged("section %d runs past the end", i)
		}
		end := lengthBytes + int(binary.LittleEndian.Uint32(rest))
		*section, rest = rest[lengthBytes:end], rest[end:]
	}
	if len(rest) != 0 {
		return nil, damaged("%d bytes follow the last section", len(rest))
	}
	return c, nil
}
