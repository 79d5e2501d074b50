package compile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/matrix"
)

// header describes the compile of m that the caller's own options asked for.
func (l *level) header(m *bsp.Map, asked Options) matrix.Header {
	o := asked.For(m)
	profile, _ := game.ProfileNamed(o.Profile) // the options have been validated
	h := matrix.Header{
		MapName:          m.Name,
		MapSHA256:        m.SHA256(),
		MapFingerprint:   m.Fingerprint(),
		Compiler:         "sightgrid " + Version(),
		InputsDigest:     Digest(m.Fingerprint(), asked),
		Profile:          o.Profile,
		ProfileWhy:       asked.WhyProfile(m),
		Beta:             o.Beta,
		MaxSpeed:         o.MaxSpeed,
		Sampling:         o.Sampling.String(),
		Occluders:        o.Occluders.String(),
		Camera:           o.Camera,
		Movement:         profile.Movement,
		PitchOption:      o.Pitch,
		SeeThroughOption: o.SeeThrough,
		OpaqueOption:     o.Opaque,
		SeeThrough:       l.occluders.SeeThrough,
		SeeThroughWhy:    l.occluders.Reasons(),
		Entities:         game.Landmarks(l.occluders.Map),
		OtherEntities:    game.OtherEntities(l.occluders.Map),
		Lava:             game.LavaOf(m),
		Triggers:         l.occluders.Triggers(o.Player),
	}
	spawns := h.Spawns()
	h.SpawnSight = matrix.NewSpawnSight(len(spawns), func(a, b int) bool {
		return l.world.Clear(game.EyeAt(spawns[a], o.Player), game.EyeAt(spawns[b], o.Player))
	})
	for _, d := range l.occluders.Doors {
		h.Doors = append(h.Doors, matrix.Door{
			Name: d.Name, Models: d.Models, Min: d.Min, Max: d.Max,
			OpensOnApproach: d.OpensOnApproach, StartsOpen: d.StartsOpen, SecondsToOpen: d.Seconds,
		})
	}
	return h
}

// OptionsOf returns the options that a file was compiled with, as [Options.For]
// gave them. The player has the map's own gravity, if it sets one.
func OptionsOf(file *matrix.Matrix) (Options, error) {
	o := Options{
		Profile: cmp.Or(file.Profile, "generic"), Grid: file.Grid.Kind, Beta: file.Beta, Pitch: file.PitchOption,
		SeeThrough: file.SeeThroughOption, Opaque: file.OpaqueOption,
		MaxSpeed: file.MaxSpeed, Player: file.Grid.Player, Camera: file.Camera,
	}
	return o, errors.Join(o.Sampling.UnmarshalText([]byte(file.Sampling)), o.Occluders.UnmarshalText([]byte(file.Occluders)))
}

func (l *level) warnings() []string {
	buried := slices.DeleteFunc(game.Spawns(l.occluders.Map), func(e bsp.Entity) bool {
		return !l.space.InWall(e.Origin().Add(mgl32.Vec3{0, 0, game.SpawnLift}))
	})
	if len(buried) == 0 {
		return l.occluders.Warnings
	}
	at := buried[0].Origin()
	text := fmt.Sprintf("the spawn point %.64q at %g,%g,%g is in solid", buried[0].Class, at[0], at[1], at[2])
	if len(buried) > 1 {
		text += fmt.Sprintf(", and so are %d more", len(buried)-1)
	}
	return append(l.occluders.Warnings, text)
}
