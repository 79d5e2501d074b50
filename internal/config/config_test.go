package config_test

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/sightgrid/sightgrid/internal/config"
)

func TestAFileInASharedFolderAboveIsNotRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its folders have no sticky bit")
	}
	above := t.TempDir()
	here := filepath.Join(above, "mine")
	if err := cmp.Or(os.Mkdir(here, 0o755), os.WriteFile(filepath.Join(above, config.Name), nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(here)
	for mode, want := range map[os.FileMode]string{0o755: filepath.Join("..", config.Name), 0o777 | os.ModeSticky: ""} {
		if err := os.Chmod(above, mode); err != nil {
			t.Fatal(err)
		}
		if f, err := config.Read(""); err != nil || f.Path != want {
			t.Errorf("under %v: got %+v and %v, want the path %q", mode, f, err, want)
		}
	}
}
