package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/batch"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/config"
)

// options is all that compile's flags, and so the keys of sightgrid.toml, can say.
type options struct {
	batch.Settings
	games, maps         []string
	output              string
	beside, json, quiet bool
}

// The groups of flags that commands other than compile take.
var (
	// sightFlags decide which lines are clear.
	sightFlags = []string{"profile", "game", "occluders", "see-through", "opaque"}
	// matrixFlags decide what a matrix holds. A name that ends in "-" is a prefix.
	matrixFlags = append([]string{"grid", "beta", "pitch", "max-speed", "sampling", "player-"}, sightFlags...)
)

// newOptions returns the defaults, and the flags that change them.
func newOptions() (*options, *pflag.FlagSet) {
	o := &options{Settings: batch.Settings{Compile: compile.DefaultOptions()}}
	holder := new(cobra.Command) // addChoiceFlag needs one for the shell's completions
	flags, c := holder.Flags(), &o.Compile
	flags.SortFlags = false
	flags.StringVarP(&o.output, "output", "o", "", "the `FILE.sgm` or folder to write (default: the current folder)")
	flags.BoolVar(&o.beside, "beside", false, "write each matrix beside its map, as maps/NAME.sgm; with -o FOLDER, write FOLDER/maps/NAME.sgm")
	flags.StringSliceVar(&o.maps, "map", nil, "only the maps with these `NAMES`; * matches any text")
	flags.StringArrayVar(&o.games, "game", nil, "read shader scripts from this game's `DIR`; repeat for a mod")
	addProfileFlag(holder, &c.Profile)
	addChoiceFlag(holder, &c.Grid, "grid", "the cells' shape", "square", "hex", "3d")
	flags.Var(durationFlag(&c.Beta), "beta", "the time step: by default, cells are as far apart as a player runs in this time")
	flags.Float32Var(&c.Pitch, "pitch", 0, "`UNITS` between cells (default: max speed × beta)")
	flags.Float32Var(&c.MaxSpeed, "max-speed", c.MaxSpeed, "a player's speed in `UNITS` a second (the profile gives the default for this, and for each --player flag)")
	addChoiceFlag(holder, &c.Sampling, "sampling", "prove whole cells hidden, or test just one line between their centres", "cover", "centre")
	addChoiceFlag(holder, &c.Occluders, "occluders", "whether only opaque things block a line, or all solid ones, such as glass", "sight", "solid")
	flags.StringSliceVar(&c.SeeThrough, "see-through", nil, "also see through materials whose names contain these `WORDS`")
	flags.StringSliceVar(&c.Opaque, "opaque", nil, "materials whose names contain these `WORDS` block sight, even if they seem see-through")
	flags.IntVar(&c.Threads, "threads", 0, "use `N` threads (default: one for each processor)")
	flags.BoolVar(&o.Force, "force", false, "compile even what is up to date")
	flags.BoolVar(&o.Replace, "replace", false, "replace a matrix even if it is from another map with the same name")
	flags.IntVar(&c.MaxCells, "max-cells", 0, "fail a map with more than `N` cells")
	flags.Var(sizeFlag(&o.MaxBytes), "max-bytes", "fail a map whose file is larger, such as 500kB or 2MiB")
	flags.BoolVar(&o.json, "json", false, "print the results as JSON")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print only failures")
	addPlayerFlags(flags, &c.Player)
	flags.Float32Var(&c.Camera, "player-camera", c.Camera, "`UNITS` that the view can leave the eye, by leaning or in third person")
	for name := range c.Measures() {
		flags.Lookup(name).DefValue = "0" // so that the help shows no default: each game has its own
	}

	for annotation, names := range map[string][]string{
		config.IsPath:   {"output", "game"},
		config.WholeRun: {"output", "beside", "map", "threads", "json", "quiet"},
	} {
		for _, name := range names {
			_ = flags.SetAnnotation(name, annotation, nil) // this fails only for a flag that does not exist
		}
	}
	return o, flags
}

func addProfileFlag(cmd *cobra.Command, profile *string) {
	var names []string
	for _, p := range game.Profiles() {
		names = append(names, p.Name)
	}
	cmd.Flags().StringVar(profile, "profile", "", "the `GAME` whose player and rules apply (default: detected): "+strings.Join(names, ", "))
	_ = cmd.RegisterFlagCompletionFunc("profile", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func addPlayerFlags(flags *pflag.FlagSet, p *grid.Player) {
	add := func(target *float32, name, usage string) { flags.Float32Var(target, name, *target, usage) }
	add(&p.HalfWidth, "player-half-width", "`UNITS` from the player's origin to the sides of their box")
	add(&p.Bottom, "player-bottom", "`HEIGHT` of the box's bottom, measured from the origin: -24 in Quake III")
	add(&p.Top, "player-top", "`HEIGHT` of the box's top, standing")
	add(&p.CrouchedTop, "player-crouched-top", "`HEIGHT` of the box's top, crouching")
	add(&p.Eye, "player-eye", "`HEIGHT` of the eye, standing")
	add(&p.CrouchedEye, "player-crouched-eye", "`HEIGHT` of the eye, crouching")
	add(&p.Step, "player-step", "`HEIGHT` of the tallest stair that needs no jump")
	add(&p.JumpSpeed, "player-jump-speed", "upward `SPEED` of a jump")
	add(&p.RocketSpeed, "player-rocket-speed", "`SPEED` that a rocket adds to a jump; 0 if the game has none")
	add(&p.Gravity, "player-gravity", "gravity in `UNITS` a second squared, unless the map sets its own")
}

// validate refuses options with which no map would compile.
func (o *options) validate() error {
	if err := o.Compile.Validate(); err != nil {
		return err
	}
	err := o.Compile.Lattice().Validate()
	if err != nil && o.Compile.Pitch == 0 {
		return fmt.Errorf("%w (cells are --max-speed × --beta apart)", err)
	}
	return err
}
