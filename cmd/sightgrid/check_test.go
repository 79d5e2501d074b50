package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/gate"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/matrix"
)

var allMaps = flag.Bool("all-maps", false, "compare the reports on all of OpenArena's maps, not on three")

func someRealMaps(t *testing.T) []string {
	if *allMaps {
		return realmaps.Maps(t)
	}
	return []string{realmaps.Map(t, "oa_dm2"), realmaps.Map(t, "oa_ctf4ish"), realmaps.Map(t, "kaos2")}
}

// checkReal returns the breaches of a rule that the map is sure to break.
func checkReal(t *testing.T, path, keys string) []rules.Breach {
	t.Helper()
	config := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(config, []byte("rule = [{"+keys+"}]"), 0o644); err != nil {
		t.Fatal(err)
	}
	out, _ := exec.Command("sightgrid", "check", "--json", "--config", config, path).Output()
	var v gate.Verdict
	if err := json.Unmarshal(out, &v); err != nil || v.Broken != 1 {
		t.Fatalf("%s does not break the rule: %v", path, err)
	}
	return v.Maps[0].Breaches
}

// losFindsClear asks los about each line.
func losFindsClear(t *testing.T, path string, lines []survey.Line) (isClear []bool) {
	t.Helper()
	var table strings.Builder
	for _, l := range lines {
		fmt.Fprintf(&table, "%g,%g,%g,%g,%g,%g\n", l.From[0], l.From[1], l.From[2], l.To[0], l.To[1], l.To[2])
	}
	los := exec.Command("sightgrid", "los", path)
	los.Stdin = strings.NewReader(table.String())
	answers, err := los.Output()
	for answer := range strings.FieldsSeq(string(answers)) {
		isClear = append(isClear, answer == "1")
	}
	if err != nil || len(isClear) != len(lines) {
		t.Fatalf("%s: %d answers for %d lines: %v", path, len(isClear), len(lines), err)
	}
	return isClear
}

func TestLosFindsEveryLineThatCheckReportsClear(t *testing.T) {
	for _, path := range someRealMaps(t) {
		var lines []survey.Line
		for _, b := range checkReal(t, path, `from = "spawn", to = ["spawn", "flag", "weapon_*", "trigger_*"]`) {
			lines = append(lines, survey.Line{From: [3]float32(b.Segment[:3]), To: [3]float32(b.Segment[3:])})
		}
		if i := slices.Index(losFindsClear(t, path, lines), false); i >= 0 {
			t.Errorf("%s: the line %v is blocked", path, lines[i])
		}
	}
}

func TestInfoCheckAndSingleLinesAgreeOnEveryExposure(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles real maps")
	}
	total := 0
	for _, path := range someRealMaps(t) {
		file := filepath.Join(t.TempDir(), "a.sgm")
		if out, err := exec.Command("sightgrid", "compile", path, "-o", file).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		m, err := matrix.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		var info struct{ Entities []survey.Entity }
		if out, _ := exec.Command("sightgrid", "info", file, "--json").Output(); json.Unmarshal(out, &info) != nil {
			t.Fatalf("info printed %s", out)
		}
		checked := map[rules.Entity]float64{}
		for _, b := range checkReal(t, path, `measure = "exposure", from = ["spawn", "flag", "objective", "item"], min = 1`) {
			checked[*b.From] = *b.Value
		}

		entities := slices.DeleteFunc(info.Entities, func(e survey.Entity) bool { return e.Exposure == nil || e.Given })
		floor := m.Grid.Floor()
		var lines []survey.Line
		for _, e := range entities {
			for _, cell := range floor {
				lines = append(lines, survey.Line{From: *e.Eye, To: cell.Eye})
			}
		}
		isClear := losFindsClear(t, path, lines)
		for i, e := range entities {
			others := len(slices.DeleteFunc(isClear[i*len(floor):(i+1)*len(floor)], func(c bool) bool { return !c })) - 1
			traced, inCheck := float64(others)/float64(len(floor)-1), checked[rules.Entity{Class: e.Class, Origin: e.Origin}]
			if *e.Exposure != traced || *e.Exposure != inCheck {
				t.Errorf("%s: %s: info says %g, check %g and los %g", m.MapName, survey.Label(e.Entity), *e.Exposure, inCheck, traced)
			}
		}
		total += len(entities)
	}
	t.Logf("%d entities", total)
}
