//go:build unix

package atomicfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/sightgrid/sightgrid/internal/atomicfile"
)

// A limit on file size fails a write part way, as a full disk does.
func TestAFullDiskLeavesTheOldFileWhole(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 20_000, Max: 20_000}); err != nil {
			t.Fatal(err)
		}
		// The shorter text fails only when the buffer is flushed.
		for _, text := range []string{large, large[:30_000]} {
			if err := atomicfile.Write(path, writing(text)); !errors.Is(err, syscall.EFBIG) {
				t.Errorf("got %v", err)
			}
		}
		return
	}
	path := existing(t)
	if output, err := child(t, path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	wantContent(t, path, "old")
	wantNoLitter(t, path)
}

func TestALinkIsFollowedAndPermissionsAreKept(t *testing.T) {
	path, link := existing(t), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(path, 0o604), os.Symlink(path, link), atomicfile.Write(link, writing("new"))); err != nil {
		t.Fatal(err)
	}
	wantContent(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o604 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAPipeIsWrittenInPlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	written := make(chan error)
	go func() { written <- atomicfile.Write(path, writing(large)) }()
	wantContent(t, path, large)
	if err := <-written; err != nil {
		t.Error(err)
	}
}
