package say_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/say"
)

func TestNoRunnersCommandSurvivesHoweverTheWritesAreSplit(t *testing.T) {
	const text = "a ###[error]b\n \u00a0:::warning::c\r::d\nstd::e [f] ## g\n"
	const want = "a ### [error]b\n \u00a0: : :warning::c\r: :d\nstd::e [f] ## g\n"
	for cut := range text {
		var got strings.Builder
		w := say.Inert(&got)
		for _, part := range []string{text[:cut], text[cut:]} {
			if n, err := w.Write([]byte(part)); n != len(part) || err != nil {
				t.Fatal(n, err)
			}
		}
		if got.String() != want {
			t.Errorf("cut at %d: got %q", cut, got.String())
		}
	}
}

func TestJSONKeepsItsMeaning(t *testing.T) {
	var got string
	text := say.InertJSON([]byte(`"###[error]"`))
	if err := json.Unmarshal(text, &got); err != nil || got != "###[error]" || strings.Contains(string(text), "##[") {
		t.Errorf("%s means %q: %v", text, got, err)
	}
}
