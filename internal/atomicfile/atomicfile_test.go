package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/atomicfile"
)

// existing returns the path of a file that holds "old", alone in its folder.
func existing(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "out")
	if err := os.WriteFile(path, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// large does not fit in the buffer, so it reaches the disk.
var large = strings.Repeat("new", 100_000)

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %.20q, %v; want %.20q", got, err, want)
	}
}

func wantNoLitter(t *testing.T, path string) {
	t.Helper()
	if entries, err := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestAFileIsReplacedWhole(t *testing.T) {
	path := existing(t)
	if err := atomicfile.Write(path, writing(large)); err != nil {
		t.Fatal(err)
	}
	wantContent(t, path, large)
	wantNoLitter(t, path)
}

func TestAFailureLeavesTheOldFileAlone(t *testing.T) {
	path, failure := existing(t), errors.New("failure")
	err := atomicfile.Write(path, func(w io.Writer) error { return errors.Join(writing(large)(w), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantContent(t, path, "old")
	wantNoLitter(t, path)
}

func TestErrorsNameTheOutput(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "missing", "out")} {
		err := atomicfile.Write(path, writing("new"))
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("got %v", err)
		}
	}
}

const pathVariable = "ATOMICFILE_TEST_PATH"

// child returns a command that runs the present test again, on path.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), pathVariable+"="+path)
	return cmd
}

func TestAKillInMidWriteLeavesTheOldFileWhole(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		t.Fatal(atomicfile.Write(path, func(w io.Writer) error {
			self, err := os.FindProcess(os.Getpid())
			if err = errors.Join(err, writing(large)(w)); err != nil {
				return err
			}
			return self.Kill()
		}))
	}
	path := existing(t)
	if output, err := child(t, path).CombinedOutput(); err == nil || len(output) > 0 {
		t.Fatalf("the writer was not killed: %v, %s", err, output)
	}
	wantContent(t, path, "old")
}
