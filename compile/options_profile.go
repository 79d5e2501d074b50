package compile

import (
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
)

// Measures returns the options that a profile can supply, by the names of their
// command-line flags.
func (o *Options) Measures() map[string]*float32 {
	p := &o.Player
	return map[string]*float32{
		"max-speed": &o.MaxSpeed, "player-camera": &o.Camera,
		"player-half-width": &p.HalfWidth, "player-bottom": &p.Bottom, "player-top": &p.Top, "player-crouched-top": &p.CrouchedTop,
		"player-eye": &p.Eye, "player-crouched-eye": &p.CrouchedEye, "player-step": &p.Step,
		"player-jump-speed": &p.JumpSpeed, "player-rocket-speed": &p.RocketSpeed, "player-gravity": &p.Gravity,
	}
}

// For returns the options that a compile of m really uses. The profile is named,
// and it has supplied each measure that the caller did not set. [Compile] and
// [Cells] call it themselves. An unknown profile is left for Validate to report.
func (o Options) For(m *bsp.Map) Options {
	if o.Profile == "" {
		p, _ := game.Detect(m)
		return o.under(p)
	}
	if p, err := game.ProfileNamed(o.Profile); err == nil {
		return o.under(p)
	}
	return o
}

// WhyProfile says how [Options.For] chooses the profile of m, as a clause for people.
func (o Options) WhyProfile(m *bsp.Map) string {
	if o.Profile != "" {
		return "the options name it"
	}
	_, why := game.Detect(m)
	return why
}

// under returns the options with a profile's measures in place of those that the
// caller did not set.
func (o Options) under(p game.Profile) Options {
	own := o.ownMeasures()
	o.Profile, o.MaxSpeed, o.Player, o.Camera = p.Name, p.Speed, p.Player, p.Camera
	measures := o.Measures()
	for name, value := range own {
		*measures[name] = value
	}
	return o
}

// ownMeasures returns the measures that the caller set.
func (o Options) ownMeasures() map[string]float32 {
	own := map[string]float32{}
	for name, value := range o.Measures() {
		if *value != FromProfile {
			own[name] = *value
		}
	}
	return own
}

// validatePlayer checks the player that the profile and the caller make between
// them. Until a map settles the profile, the player need only be possible in one.
func (o Options) validatePlayer() error {
	candidates := game.Profiles()
	if o.Profile != "" {
		p, err := game.ProfileNamed(o.Profile)
		if err != nil {
			return err
		}
		candidates = []game.Profile{p}
	}
	if slices.ContainsFunc(candidates, func(p game.Profile) bool { return o.under(p).Player.Validate() == nil }) {
		return nil
	}
	return o.under(candidates[0]).Player.Validate()
}
