package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

func TestLosFindsEveryLineThatCheckReportsClear(t *testing.T) {
	maps := realmaps.Maps(t)
	if testing.Short() {
		maps = maps[:4]
	}
	rules := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(rules, []byte("[[rule]]\nfrom = ['info_player_*', 'team_*']\nto = '*'"), 0o644); err != nil {
		t.Fatal(err)
	}
	out, _ := exec.Command("sightgrid", append([]string{"check", "--json", "--config", rules}, maps...)...).Output() // rules are broken
	var report checkReport
	if err := json.Unmarshal(out, &report); err != nil || report.Broken != len(maps) {
		t.Fatalf("%d of %d maps break the rule: %v", report.Broken, len(maps), err)
	}
	total := 0
	for _, m := range report.Maps {
		var lines strings.Builder
		for _, breach := range m.Breaches {
			lines.WriteString(say.CommaList(breach.Line[:]) + "\n")
		}
		los := exec.Command("sightgrid", "los", m.Source)
		los.Stdin = strings.NewReader(lines.String())
		if answers, err := los.Output(); err != nil || string(answers) != strings.Repeat("1\n", len(m.Breaches)) {
			t.Errorf("%s: %d of %d lines are blocked: %v", m.Map, strings.Count(string(answers), "0"), len(m.Breaches), err)
		}
		total += len(m.Breaches)
	}
	t.Logf("%d lines on %d maps", total, len(maps))
}
