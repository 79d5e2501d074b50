package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/say"
)

func TestTextFromAMapCannotSteerTheTerminal(t *testing.T) {
	if got, want := say.Printable("é\x1b[2J\r\n\t\u009b\u202e"), "é\uFFFD[2J\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if cmd.Example == "" {
			t.Errorf("%s has none", cmd.Name())
		}
	}
}

func TestAPositionIsPrintedToATenth(t *testing.T) {
	if got, want := say.Position(mgl32.Vec3{-0.04, -0.26, 1234.97}), "0,-0.3,1235"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
