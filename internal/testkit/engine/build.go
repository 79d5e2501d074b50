package engine

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed testdata/driver.c
var driver []byte

// sources are the engine's files that the driver needs, under its code folder.
var sources = []string{
	"game/bg_pmove.c", "game/bg_slidemove.c", "game/bg_misc.c", "qcommon/q_math.c", "qcommon/q_shared.c", "qcommon/md4.c",
	"qcommon/cm_load.c", "qcommon/cm_patch.c", "qcommon/cm_polylib.c", "qcommon/cm_test.c", "qcommon/cm_trace.c",
}

// Build returns the path of the program that [Start] runs. archive is a tar file of
// ioquake3's source, in one folder. The program is kept in the user's cache, since it
// takes some seconds to build. That needs tar and cc.
func Build(archive string) (string, error) {
	packed, err := os.ReadFile(archive)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "sightgrid-engine")
	program := filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256(append(packed, driver...))))
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}

	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := os.WriteFile(filepath.Join(work, "driver.c"), driver, 0o644); err != nil {
		return "", err
	}
	built := filepath.Join(work, "driver")
	compile := exec.Command("cc", append(append([]string{"-O2", "-DNDEBUG", "-I.", "-o", built, "../driver.c"}, sources...), "-lm")...)
	compile.Dir = filepath.Join(work, "code")
	for _, cmd := range []*exec.Cmd{exec.Command("tar", "-xf", archive, "-C", work, "--strip-components=1"), compile} {
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
		}
	}
	return program, os.Rename(built, program)
}
