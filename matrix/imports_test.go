package matrix_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAServerLinksNeitherTheCompilerNorTheCommandLine(t *testing.T) {
	const module = "github.com/sightgrid/sightgrid/"
	output, err := exec.Command("go", "list", "-deps", module+"matrix", module+"lookahead").Output()
	linked := strings.Fields(string(output))
	if err != nil || !slices.Contains(linked, module+"grid") {
		t.Fatalf("go list: %v, %s", err, output)
	}
	for _, unwanted := range []string{module + "bsp", module + "raycast", module + "compile", "github.com/spf13/cobra"} {
		if slices.Contains(linked, unwanted) {
			t.Errorf("%s is linked", unwanted)
		}
	}
}
