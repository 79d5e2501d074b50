package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func readExample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../examples/github-actions", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// ctf is two bases with a screen between them, which reaches from the south wall to wallEnd.
type ctf struct {
	wallEnd, redX float32
	light         string
	edit          func(*testmap.Builder) // may be nil
}

var sound = ctf{wallEnd: 384, redX: -400}

func (c ctf) bytes() []byte {
	b := testmap.New()
	b.Room(testmap.V{-512, 0, 0}, testmap.V{512, 512, 192}, testmap.Stone)
	b.Box(testmap.V{-16, 0, 0}, testmap.V{16, c.wallEnd, 192}, testmap.Stone)
	b.Entity("team_CTF_redspawn", "origin", testmap.Text(testmap.V{c.redX, 256, 24}))
	b.Entity("team_CTF_bluespawn", "origin", "400 256 24")
	b.Entity("team_CTF_redplayer", "origin", "-400 64 24")
	b.Entity("team_CTF_blueplayer", "origin", "400 64 24")
	b.Entity("team_CTF_redflag", "origin", "-200 448 24")
	b.Entity("team_CTF_blueflag", "origin", "200 448 24")
	if c.edit != nil {
		c.edit(b)
	}
	file := b.File()
	file.Lumps[testmap.LightGrid] = []byte(c.light)
	return file.Bytes()
}

// repository is a designer's, with the example's own configuration.
type repository struct {
	*testing.T
	dir string
}

func (r repository) git(args ...string) {
	r.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := cmd.CombinedOutput(); err != nil {
		r.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

// commit writes files, and deletes those that are nil.
func (r repository) commit(files map[string][]byte) {
	r.Helper()
	for name, data := range files {
		path := filepath.Join(r.dir, name)
		err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
		if data == nil {
			err = os.Remove(path)
		}
		if err != nil {
			r.Fatal(err)
		}
	}
	r.git("add", "-A")
	r.git("commit", "-qm", "edit")
}

type workflowStep struct {
	Name, Uses, Run, If string
	Folder              string `yaml:"working-directory"`
	With                map[string]string
}

// run is the outcome of the workflow.
type run struct {
	failedStep, log, summary string
	workspace                string
}

// pullRequest runs the workflow for the branch "edit" against "main", with a cold
// cache. It stands in for the checkouts, and for installing sightgrid.
func (r repository) pullRequest() (result run) {
	var workflow struct {
		Jobs map[string]struct{ Steps []workflowStep }
	}
	if err := yaml.Unmarshal(readExample(r.T, "maps.yml"), &workflow); err != nil {
		r.Fatal(err)
	}
	result.workspace = r.TempDir()
	summary := filepath.Join(r.TempDir(), "summary.md")
	for _, step := range workflow.Jobs["matrices"].Steps {
		if result.failedStep != "" && !strings.Contains(step.If, "!cancelled()") {
			continue
		}
		if strings.HasPrefix(step.Uses, "actions/checkout@") && step.With["repository"] == "" {
			branch := "edit"
			if strings.HasPrefix(step.With["ref"], "${{ github.event.pull_request.base.sha ") {
				branch = "main"
			}
			r.git("clone", "-q", "--branch", branch, ".", filepath.Join(result.workspace, step.With["path"]))
		}
		if step.Run == "" || step.Folder == ".sightgrid" {
			continue
		}
		shell := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run) // as GitHub runs it
		shell.Dir, shell.Env = result.workspace, append(os.Environ(), "GITHUB_STEP_SUMMARY="+summary, "SIGHTGRID_REPOSITORY=a/b", "SIGHTGRID_VERSION=c")
		out, err := shell.CombinedOutput()
		if result.log += string(out); err != nil {
			result.failedStep = cmp.Or(result.failedStep, step.Name)
		}
	}
	text, _ := os.ReadFile(summary)
	result.summary = string(text)
	return result
}

func runWorkflow(t *testing.T, edit map[string][]byte) run {
	if testing.Short() {
		t.Skip("the workflow attacks each matrix, which takes long")
	}
	t.Parallel()
	for _, program := range []string{"bash", "git", "jq"} {
		if _, err := exec.LookPath(program); err != nil || runtime.GOOS != "linux" {
			t.Skip("the workflow needs Linux, with", program)
		}
	}
	r := repository{t, t.TempDir()}
	r.git("init", "-qb", "main")
	r.commit(map[string][]byte{
		"sightgrid.toml":      readExample(t, "sightgrid.toml"),
		"game/maps/keep.bsp":  sound.bytes(),
		"game/maps/other.bsp": sound.bytes(),
	})
	r.git("checkout", "-qb", "edit")
	r.commit(edit)
	return r.pullRequest()
}

func (r run) want(t *testing.T, failedStep string, inSummary ...string) {
	t.Helper()
	if r.failedStep != failedStep {
		t.Fatalf("the step that failed is %q, want %q:\n%s", r.failedStep, failedStep, r.log)
	}
	for _, text := range inSummary {
		if !strings.Contains(r.summary, text) {
			t.Errorf("the summary lacks %q:\n%s", text, r.summary)
		}
	}
}

func TestTheWorkflowFailsWhenAWallNoLongerPartsEnemySpawns(t *testing.T) {
	r := runWorkflow(t, map[string][]byte{"game/maps/keep.bsp": ctf{wallEnd: 192, redX: sound.redX}.bytes()})
	r.want(t, "Check the design rules", "`keep` breaks **no spawn sees an enemy spawn**", "line -400,256,59,400,256,59",
		"## `keep`: changed", "**Spawns now in sight:**", "](keep.png)")
	for _, picture := range []string{"changes/keep.png", "changes/breaches/keep.png"} {
		if _, err := os.Stat(filepath.Join(r.workspace, picture)); err != nil || strings.Contains(r.summary, "`other`") {
			t.Errorf("the picture: %v; the summary:\n%s", err, r.summary)
		}
	}
}

func TestTheWorkflowSaysInUnder20LinesWhyAMovedSpawnFails(t *testing.T) {
	for x, why := range map[float32]string{-9000: "has no floor under it", 100: "breaks **no spawn sees an enemy spawn**"} {
		t.Run(why, func(t *testing.T) {
			r := runWorkflow(t, map[string][]byte{"game/maps/keep.bsp": ctf{wallEnd: sound.wallEnd, redX: x}.bytes()})
			r.want(t, "Check the design rules", why, "`team_CTF_redspawn` at -400,256,24 moved")
			if strings.Count(r.summary, "\n") >= 20 || strings.Contains(r.summary, "No change in sight") {
				t.Errorf("the summary:\n%s", r.summary)
			}
		})
	}
}

func TestTheWorkflowSaysInALineWhatIsBroken(t *testing.T) {
	type V = testmap.V
	put := func(class, origin string) func(*testmap.Builder) {
		return func(b *testmap.Builder) { b.Entity(class, "origin", origin) }
	}
	brush := func(class string, keys ...string) func(*testmap.Builder) {
		return func(b *testmap.Builder) {
			b.BrushEntity(class, keys...).Box(V{-450, 200, 0}, V{-350, 300, 16}, testmap.Stone)
		}
	}
	broken := map[string]func(*testmap.Builder){
		"so the game deletes it":        put("item_quad", "-100 8 24"),
		"so a player there cannot move": put("team_CTF_redspawn", "-508 64 24"),
		"in lava":                       func(b *testmap.Builder) { b.Box(V{-450, 200, 0}, V{-350, 300, 16}, testmap.Lava) },
		"in a trigger that kills":       brush("trigger_hurt", "dmg", "1000"),
		"has no way out": func(b *testmap.Builder) {
			b.Room(V{1000, 0, 0}, V{1128, 128, 128}, testmap.Stone)
			b.Entity("team_CTF_redspawn", "origin", "1064 64 24")
		},
		"no entity has that name": brush("trigger_teleport", "target", "exit"),
		"has no target":           brush("trigger_push"),
		"nothing fires its name":  brush("func_door", "targetname", "gate"),
		"did you mean":            put("item_qaud", "-100 64 24"),
		"no other team has one":   nil,
	}
	files, names := map[string][]byte{}, map[string]string{}
	for why, edit := range broken {
		m := sound
		m.edit, names[why] = edit, strings.ReplaceAll(why, " ", "_")
		data := m.bytes()
		if edit == nil {
			data = bytes.Replace(data, []byte("team_CTF_blueflag"), []byte("item_armor_combat"), 1) // of the same length
		}
		files["game/maps/"+names[why]+".bsp"] = data
	}
	// These maps have no baseline, so the example's rules about taste would fill the summary.
	before, _, _ := bytes.Cut(readExample(t, "sightgrid.toml"), []byte("[[rule]]\nname = \"no spawn sees"))
	files["sightgrid.toml"] = before
	r := runWorkflow(t, files)
	r.want(t, "Check the design rules", "10 new or worse breaches in 10 maps")
	for why, name := range names {
		if !regexp.MustCompile("(?m)^- `" + name + "` breaks .*" + why).MatchString(r.summary) {
			t.Errorf("no line says %q:\n%s", why, r.summary)
		}
	}
}

func TestTheWorkflowFindsNoDifferenceInARelitMap(t *testing.T) {
	relit := sound
	relit.light = "brighter"
	runWorkflow(t, map[string][]byte{"game/maps/keep.bsp": relit.bytes()}).want(t, "", "no new or worse breach; 8 already in the baseline.", "No difference in 2 maps.")
}

func TestTheWorkflowFindsNoChangeInSightWhenASpawnMovesByOneUnit(t *testing.T) {
	nudged := sound
	nudged.redX++
	r := runWorkflow(t, map[string][]byte{"game/maps/keep.bsp": nudged.bytes()})
	r.want(t, "", "No change in sight.", "`team_CTF_redspawn` at -400,256,24 moved 1 unit, to -399,256,24")
	if regexp.MustCompile(`see|Sight lines|Places`).MatchString(r.summary) {
		t.Errorf("the summary speaks of sight:\n%s", r.summary)
	}
}

func TestTheWorkflowFollowsARenamedMap(t *testing.T) {
	runWorkflow(t, map[string][]byte{"game/maps/other.bsp": nil, "game/maps/new one.bsp": sound.bytes()}).
		want(t, "", "## `new_one`: renamed from `other`")
}

func TestTheWorkflowFailsWhenAScriptMakesAWallSeeThrough(t *testing.T) {
	runWorkflow(t, map[string][]byte{"game/scripts/a.shader": []byte("textures/test/stone { { blendFunc blend } }")}).
		want(t, "Check the design rules", "2 maps changed", "`other` breaks")
}
