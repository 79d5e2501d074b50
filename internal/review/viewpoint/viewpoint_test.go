package viewpoint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/viewpoint"
	"github.com/sightgrid/sightgrid/matrix"
)

func origins(text string) ([]mgl32.Vec3, error) {
	var v viewpoint.Viewpoint
	if err := v.Set(text); err != nil {
		return nil, err
	}
	places, err := v.Places(&matrix.Matrix{Grid: &grid.Grid{Player: grid.QuakePlayer()}, Header: matrix.Header{Entities: []entity.Entity{
		{Class: "team_CTF_redflag", Origin: mgl32.Vec3{1, 2, 24}, Kind: entity.Flag, Name: "2nd_base"},
		{Class: "team_CTF_redspawn", Origin: mgl32.Vec3{3, 4, 24}, Kind: entity.Spawn},
	}}})
	var origins []mgl32.Vec3
	for _, place := range places {
		origins = append(origins, game.OriginAt(place))
	}
	return origins, err
}

func TestEachFormGivesAPlayersOrigin(t *testing.T) {
	for text, want := range map[string][]mgl32.Vec3{
		"1,-2.5,3":                              {{1, -2.5, 3}},
		"-1, -2.5, 3":                           {{-1, -2.5, 3}},
		"(1 -2 50) : 90\r\n":                    {{1, -2, 24}},
		"maps/mp/ffa1.bsp (1 -2 50) : (0 90 0)": {{1, -2, 24}},
		"team_ctf_REDFLAG":                      {{1, 2, 24}},
		"spawn":                                 {{3, 4, 33}},
		"2nd_Base":                              {{1, 2, 24}},
		"*red*":                                 {{1, 2, 24}, {3, 4, 33}},
		"team_CTF_red*#2":                       {{3, 4, 33}},
	} {
		if got, err := origins(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v, want %v", text, got, err, want)
		}
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"": "three numbers", "1,2": "three numbers", "1,2,3,4": "three numbers", "1,2,NaN": "three numbers", "NaN,1,2": "three numbers",
		"1,2,1e99": "three numbers", "(1 2) : 3": "viewpos", "team*#0": "a class",
		"item_quad": "has team_CTF_redflag, team_CTF_redspawn", "team*#3": "has 2 of that class",
	} {
		if got, err := origins(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v, want an error with %q", text, got, err, want)
		}
	}
}
