// Package atomicfile writes a file so that a reader finds either the whole of
// the old content or the whole of the new, whatever happens meanwhile.
package atomicfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const bufferSize = 64 << 10

// Write replaces the file at path with what fill writes, which is buffered. If
// fill or the disk fails, the file stays as it was.
//
// A replaced file keeps its permissions, a write-protected one is refused, and a
// symbolic link is followed. A stream ("-", a device, a pipe or a descriptor such
// as /dev/stdout) is appended to.
func Write(path string, fill func(io.Writer) error) error {
	switch {
	case IsStandardOutput(path):
		return fillFile(os.Stdout, path, fill)
	case IsStream(path):
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(fillFile(file, path, fill), file.Close())
	}
	old, err := replaceable(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	return replace(path, followLinks(path), old, fill)
}

// File is one of the files for [WriteTogether].
type File struct {
	Path string // "" skips the file
	Fill func(io.Writer) error
}

// WriteTogether is [Write] for files that belong together. It replaces none of them
// until all are filled, so that a failure leaves no new file beside old ones.
func WriteTogether(files ...File) error {
	switch {
	case len(files) == 0:
		return nil
	case files[0].Path == "":
		return WriteTogether(files[1:]...)
	}
	return Write(files[0].Path, func(w io.Writer) error {
		if err := files[0].Fill(w); err != nil {
			return err
		}
		return WriteTogether(files[1:]...)
	})
}

// replaceable describes the file at path, if there is one. A rename needs only
// the folder's permission, so the file's own is tested here.
func replaceable(path string) (fs.FileInfo, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case old.Mode().Perm()&0o222 == 0: // the system would let root through
		return nil, errors.New("it is write-protected")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return old, file.Close()
}

// replace fills a temporary file beside target and renames it. old describes
// the file that is there, if any; errors call it name.
func replace(name, target string, old fs.FileInfo, fill func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".sightgrid-%016x.tmp", rand.Uint64()))
	var file *os.File
	err := unlessAbandoned(func() (err error) {
		// Unlike os.CreateTemp, this leaves a new file's permissions to the umask.
		if file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			unfinished.files[file] = true
		}
		return err
	})
	if err != nil {
		return cannotWrite(name, err)
	}
	defer func() { _ = unlessAbandoned(func() error { discard(file); return nil }) }()

	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := fillFile(file, name, fill); err != nil {
		return err
	}
	// Waiting for the disk is worth its time only if a power cut could lose a file.
	if old != nil {
		if err := file.Sync(); err != nil {
			return cannotWrite(name, err)
		}
	}
	if err := file.Close(); err != nil {
		return cannotWrite(name, err)
	}
	return cannotWrite(name, unlessAbandoned(func() error { return os.Rename(temporary, target) }))
}

func fillFile(file *os.File, name string, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(namedWriter{file, name}, bufferSize)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// namedWriter reports errors under the output's name, not the temporary file's.
type namedWriter struct {
	file *os.File
	name string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, cannotWrite(w.name, err)
}

// cannotWrite puts name in place of the paths in an error from package os. It
// passes nil through.
func cannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	if errors.Is(err, os.ErrClosed) { // by Abandon
		err = context.Canceled
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
