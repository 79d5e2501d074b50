package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/rules"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

func TestLosFindsEveryLineThatCheckReportsClear(t *testing.T) {
	maps := realmaps.Maps(t)
	maps = []string{maps[0], maps[len(maps)/3], maps[len(maps)/2]}
	path := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(path, []byte("[[rule]]\nfrom = ['info_player_*', 'team_*']\nto = ['spawn', 'flag', 'weapon_*', 'trigger_*']"), 0o644); err != nil {
		t.Fatal(err)
	}
	out, _ := exec.Command("sightgrid", append([]string{"check", "--json", "--config", path}, maps...)...).Output() // rules are broken
	var report rules.Verdict
	if err := json.Unmarshal(out, &report); err != nil || report.Broken != len(maps) {
		t.Fatalf("%d of %d maps break the rule: %v", report.Broken, len(maps), err)
	}
	total := 0
	for _, m := range report.Maps {
		var lines strings.Builder
		for _, breach := range m.Breaches {
			lines.WriteString(say.CommaList(breach.Segment) + "\n")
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
