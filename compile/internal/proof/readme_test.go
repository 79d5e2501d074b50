package proof

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestTheLemmasNameFunctionsAndTestsThatExist(t *testing.T) {
	page, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	var source []byte
	for _, folder := range []string{".", "../solid", "../..", "../../../raycast", "../../../game", "../../../bsp", "../../../internal/*"} {
		paths, _ := filepath.Glob(filepath.Join(folder, "*.go")) // fails only on a bad pattern
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			source = append(source, text...)
		}
	}
	for _, name := range regexp.MustCompile("`(?:(\\w+)\\.)?(\\w+)`").FindAllSubmatch(page, -1) {
		declaration := fmt.Sprintf(`\nfunc %s\(`, name[2])
		if name[1] != nil {
			declaration = fmt.Sprintf(`\nfunc \(\w+ \*?%s\) %s\(`, name[1], name[2])
		}
		if !regexp.MustCompile(declaration).Match(source) {
			t.Errorf("there is no function %s", name[0])
		}
	}
}
