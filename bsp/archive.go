package bsp

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

// entry is a file on disk or in an archive. It holds nothing open, so a folder
// may have any number of archives.
type entry struct {
	path   string // on disk
	member string // in the archive at path, or ""

	// These are for members only.
	offset, packed, size int64
	crc                  uint32
	deflated             bool
	unreadable           error
}

func (e entry) String() string {
	if e.member == "" {
		return e.path
	}
	return e.path + ":" + e.member
}

// name returns the file's name, with no folder and no extension.
func (e entry) name() string {
	base := path.Base(cmp.Or(slashed(e.member), filepath.ToSlash(e.path)))
	return strings.TrimSuffix(base, path.Ext(base))
}

// foldPath makes equal the names that the engine takes for equal.
func foldPath(name string) string { return strings.ToLower(slashed(name)) }

func slashed(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, `\`, "/"), ":", "/")
}

// isZip reports whether f begins as an archive does.
func isZip(f file) bool {
	var start [len(zipMagic)]byte
	n, _ := f.ReadAt(start[:], 0)
	return string(start[:n]) == zipMagic
}

// addArchive lays the files of the archive at path over l's.
func (l *library) addArchive(path string) error {
	f, err := diskFile(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer f.close()
	archive, err := zip.NewReader(f, f.size)
	switch {
	case archive == nil && isZip(f):
		return fmt.Errorf("%s: the archive is damaged or cut short: %w", path, err)
	case archive == nil:
		start := make([]byte, 64)
		n, _ := f.ReadAt(start, 0)
		return fmt.Errorf("%s: not a zip archive: %s", path, describe(start[:n]))
	}
	for _, m := range followLinks(archive.File) {
		switch key := memberKey(m.name); {
		case isArchiveName(key):
			l.nested = m.name
		case m.broken != nil && isLayoutFolder(key):
			l.unread = append(l.unread, fmt.Errorf("%s:%s: %w", path, m.name, m.broken))
		case hasWantedName(key) && !strings.HasSuffix(m.name, "/"):
			e := memberEntry(path, m.File)
			e.member, e.unreadable = m.name, cmp.Or(m.broken, e.unreadable)
			l.addMember(key, e)
		default:
			l.addImage(key, image{archive: path, member: m.Name})
		}
	}
	return nil
}

// memberKey also drops the "./" that some archivers put before every name.
func memberKey(name string) string { return path.Clean("/" + foldPath(name))[1:] }

func memberEntry(path string, f *zip.File) entry {
	const encrypted = 0x1
	offset, err := f.DataOffset()
	switch {
	case f.Flags&encrypted != 0:
		err = errors.New("it is encrypted")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		err = fmt.Errorf("it is packed by zip method %d, and the game reads only stored and deflated files", f.Method)
	}
	return entry{
		path:   path,
		offset: offset, packed: int64(f.CompressedSize64), size: int64(f.UncompressedSize64),
		crc: f.CRC32, deflated: f.Method == zip.Deflate,
		unreadable: cmp.Or(err, checkLimit("bytes unpacked", f.UncompressedSize64, MaxFileBytes)),
	}
}

// open returns the entry's content. A member is unpacked only as far as it is
// read, by one goroutine at a time.
func (e entry) open() (file, error) {
	if e.unreadable != nil {
		return file{}, e.unreadable
	}
	f, err := diskFile(e.path)
	if err != nil || e.member == "" {
		return f, err
	}
	var content io.Reader = io.NewSectionReader(f, e.offset, e.packed)
	if e.deflated {
		content = flate.NewReader(content)
	}
	return file{&unpacker{from: content}, e.size, f.close, nil}, nil
}

// readAll returns the whole of a file that open returned.
func readAll(f file) ([]byte, error) {
	if u, ok := f.ReaderAt.(*unpacker); ok {
		err := u.fill(int(f.size))
		return u.data, err
	}
	data := make([]byte, f.size)
	_, err := io.ReadFull(io.NewSectionReader(f, 0, f.size), data)
	return data, err
}

// stream reads a file that open returned from its start, for the last time, and
// keeps none of it.
func stream(f file) io.Reader {
	if u, ok := f.ReaderAt.(*unpacker); ok {
		return io.MultiReader(bytes.NewReader(u.data), u.from)
	}
	return io.NewSectionReader(f, 0, f.size)
}

// unpacker gives a stream random access, by keeping what it has read.
type unpacker struct {
	from io.Reader
	data []byte
}

func (u *unpacker) ReadAt(p []byte, offset int64) (int, error) {
	if err := u.fill(int(offset) + len(p)); err != nil {
		return 0, err
	}
	return copy(p, u.data[offset:]), nil
}

func (u *unpacker) fill(size int) error {
	if have := len(u.data); size > have {
		data := slices.Grow(u.data, size-have)[:size]
		if _, err := io.ReadFull(u.from, data[have:]); err != nil {
			return fmt.Errorf("the archive is damaged: %w", err)
		}
		u.data = data
	}
	return nil
}
