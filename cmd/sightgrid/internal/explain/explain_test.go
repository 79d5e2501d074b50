package explain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/explain"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestAHitOnCaulkNamesWhatIsDrawn(t *testing.T) {
	type V = testmap.V
	tiles, arch := testmap.Stone, testmap.Stone
	tiles.Name, arch.Name = "tiles", "arch"
	b := testmap.New()
	b.Room(V{}, V{2048, 1024, 256}, testmap.Stone)
	b.Box(V{500, 100, 0}, V{516, 300, 128}, testmap.Caulk).Paint(tiles, testmap.East)
	b.Box(V{500, 600, 64}, V{516, 800, 128}, testmap.Caulk)
	b.CurvedWall([]V{{517, 600, 64}, {540, 700, 64}, {517, 800, 64}}, 64, arch)
	path := filepath.Join(t.TempDir(), "a.bsp")
	if err := os.WriteFile(path, b.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	m, err := bsp.Load(path, "")
	if err != nil {
		t.Fatal(err)
	}
	occluders, err := game.FindOccluders(m, game.Options{Rule: game.Solid})
	if err != nil {
		t.Fatal(err)
	}
	scene, namer := raycast.NewScene(occluders.World), explain.New(occluders)
	for line, want := range map[[2]V]string{
		{{900, 200, 100}, {100, 200, 100}}: "(tiles)",
		{{100, 200, 100}, {900, 200, 100}}: "(tiles; this side is textures/common/caulk)",
		{{100, 700, 100}, {900, 700, 100}}: "(textures/common/caulk, next to arch)",
		{{900, 700, 100}, {100, 700, 100}}: "(arch)",
	} {
		if hit, _ := scene.Trace(line[0], line[1]); !strings.HasSuffix(namer.Name(hit), want) {
			t.Errorf("%v: got %s, want %s", line, namer.Name(hit), want)
		}
	}
}
