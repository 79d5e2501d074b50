// Package atomicfile writes a file so that a reader finds either the whole of
// the old content or the whole of the new, whatever happens meanwhile.
package atomicfile

import (
	"bufio"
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
// A replaced file keeps its permissions and a symbolic link is followed. A
// device or pipe, such as /dev/stdout, is written in place.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		return replace(path, path, nil, fill)
	case !old.Mode().IsRegular():
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(fillFile(file, path, fill), file.Close())
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	return replace(path, target, old, fill)
}

// replace fills a temporary file beside target and renames it. old describes
// the file that is there, if any; errors call it name.
func replace(name, target string, old fs.FileInfo, fill func(io.Writer) error) (err error) {
	// Unlike os.CreateTemp, this leaves a new file's permissions to the umask.
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".sightgrid-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(name, err)
	}
	defer func() {
		if err != nil {
			_ = file.Close()
			_ = os.Remove(temporary)
		}
	}()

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
	return cannotWrite(name, os.Rename(temporary, target))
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
	return fmt.Errorf("cannot write %s: %w", name, err)
}
