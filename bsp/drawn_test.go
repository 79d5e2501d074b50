package bsp_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func withSurface() *testmap.Builder {
	b := room("")
	b.DrawSurface(V{1, 0, 0}, []V{{0, 0, 0}, {0, 64, 0}, {0, 64, 64}, {0, 0, 64}}, testmap.Mirror)
	return b
}

func TestTrianglesRunClockwiseFromTheFront(t *testing.T) {
	m, err := bsp.Load(realmaps.Map(t, "oa_dm1"), "")
	if err != nil {
		t.Fatal(err)
	}
	faces, err := m.DrawSurfaces()
	if err != nil || len(faces[0]) < 100 {
		t.Fatal(len(faces), err)
	}
	for _, f := range faces[0] {
		for c := range slices.Chunk(f.Triangles, 3) {
			if a := f.Points[c[0]]; f.Points[c[1]].Sub(a).Cross(f.Points[c[2]].Sub(a)).Dot(f.Normal) > 1 {
				t.Fatalf("%v of %+v runs the other way", c, f)
			}
		}
	}
}

func TestADamagedFaceIsRefusedWhenItIsRead(t *testing.T) {
	f := withSurface().File()
	f.Lumps[testmap.Indices][0] = 4
	if _, err := parse(t, f.Bytes()).DrawSurfaces(); !errors.Is(err, bsp.ErrDamaged) {
		t.Errorf("the error is %v", err)
	}
}

func TestDrawSurfacesAreNotReadFromAFileThatHasChanged(t *testing.T) {
	path := filepath.Join(folder(t, "a.bsp", string(withSurface().Bytes())), "a.bsp")
	m := load(t, path, "")
	check(t, os.WriteFile(path, room("").Bytes(), 0o600))
	_, err := m.DrawSurfaces()
	wantError(t, err, "changed")
}

func TestOnlyAJPEGIsKnownToHaveNoAlpha(t *testing.T) {
	for other, want := range map[string]bool{"wood.tga": true, "stone.tga": false, "stone_alpha.jpg": false} {
		path := filepath.Join(folder(t, "a.pk3", zipped(t, "maps/a.bsp", roomFile(""), "textures/test/Stone.JPG", "", "textures/test/"+other, "")), "a.pk3")
		if (load(t, path, "").Materials[1].Script == bsp.NoAlpha) != want {
			t.Errorf("beside %s, it should be %t", other, want)
		}
	}
}
