package viewer_test

// The tests of what the page does are in bench/browser, which runs it in Chromium and Firefox.

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/viewer"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

func smallPage(t *testing.T) []byte {
	t.Helper()
	m := testmatrix.Spec{Grid: testmatrix.Floor(grid.Square, 4, 4), Visible: func(a, b grid.CellID) bool { return a/8 == b/8 }}.Build(t)
	page, err := viewer.New(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	var html bytes.Buffer
	if err := page.WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	return html.Bytes()
}

func TestThePageRefersToNothingOutsideItself(t *testing.T) {
	page := smallPage(t)
	if outside := regexp.MustCompile(`https?://|\bsrc=|@import|(?m:^import )`).Find(page); outside != nil {
		t.Errorf("the page has %q", outside)
	}
	if !bytes.Contains(page, []byte(`content="default-src 'none';`)) {
		t.Error("the page does not forbid the network")
	}
}

func TestAMatrixOverTheLimitIsRefused(t *testing.T) {
	var file bytes.Buffer
	g := testmatrix.Floor(grid.Square, 500, viewer.MaxCells/500+1)
	if _, err := matrix.NewWriter(g).Finish(&file, matrix.Header{}); err != nil {
		t.Fatal(err)
	}
	m, err := matrix.Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := viewer.New(m, nil); err == nil || !strings.Contains(err.Error(), "--beta") {
		t.Errorf("got %v, want a refusal that names the option to change", err)
	}
}
