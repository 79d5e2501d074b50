package compile

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Options says how to compile. Start from [DefaultOptions].
type Options struct {
	// Profile names the game: see [game.Profiles]. If it is empty, the game is
	// detected from each map.
	Profile string

	Grid       grid.Kind
	Beta       time.Duration // the time step
	Pitch      float32       // the size of a cell; 0 means MaxSpeed × Beta
	Sampling   Sampling
	Occluders  Occluders
	SeeThrough []string // further materials that do not block: parts of names, with * for any text
	Opaque     []string // materials that do block, whatever was guessed of them; SeeThrough wins

	// These are the measures. [DefaultOptions] sets each of them to [FromProfile], and any
	// other value is used as it is given. [Options.For] shows what a map will get.
	MaxSpeed float32 // units a second
	Player   grid.Player
	Camera   float32 // how far the view can leave the eye, by leaning or in third person

	// The options below do not change the file.

	Threads  int // 0 means one for each processor
	MaxCells int // a map with more is refused; 0 means matrix.MaxCells

	// OnStage is told of each stage as it begins, and Progress of how many tiles
	// of the matrix are done during [FindingSight]. Either may be nil. Calls do
	// not overlap, and should return quickly.
	OnStage  func(Stage)
	Progress func(done, total int64)
}

// Stage is a part of a compile, in words for a progress bar.
type Stage string

// The stages, in order.
const (
	FindingCells Stage = "finding cells"
	FindingSight Stage = "finding sight"
	Writing      Stage = "writing"
)

func (o Options) begin(stage Stage) {
	if o.OnStage != nil {
		o.OnStage(stage)
	}
}

// FromProfile is the value of a measure that the map's profile is to supply. It is not
// zero, since a camera or a rocket speed of zero means that there is none.
const FromProfile = -1 << 20

// DefaultOptions returns the options that suit each map's own game.
func DefaultOptions() Options {
	o := Options{Grid: grid.Square, Beta: 200 * time.Millisecond}
	for _, measure := range o.Measures() {
		*measure = FromProfile
	}
	return o
}

// Occluders chooses what blocks a line.
type Occluders = game.Rule

const (
	// Sight blocks on the solids that cannot be seen through.
	Sight = game.Sight
	// Solid blocks on all that stops the engine's point trace, glass included.
	Solid = game.Solid
)

// Sampling chooses what it means for two cells to be visible.
type Sampling uint8

const (
	// Cover is visible when a player anywhere in one cell may see any part of a player
	// in the other, directly or through a mirror or camera. A pair is hidden only if
	// that is proven.
	Cover Sampling = iota
	// Centre is one line between the cells' eyes. It misses real sightings.
	Centre
)

func (s Sampling) String() string {
	if s == Centre {
		return "centre"
	}
	return "cover"
}

// MarshalText returns "cover" or "centre".
func (s Sampling) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText accepts "cover", "centre" or "center" in any letter case.
func (s *Sampling) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case "cover":
		*s = Cover
	case "centre", "center":
		*s = Centre
	default:
		return fmt.Errorf("unknown sampling %q: use cover or centre", text)
	}
	return nil
}

// Lattice returns the lattice that the options give. The pitch may depend on the map's
// game, so call [Options.For] first. Otherwise the game is taken to be the generic one.
func (o Options) Lattice() grid.Lattice {
	o = o.For(new(bsp.Map))
	return grid.Lattice{Kind: o.Grid, Pitch: cmp.Or(o.Pitch, float32(float64(o.MaxSpeed)*float64(o.Beta)/float64(time.Second)))}
}

// Rules returns the options that decide what blocks a line.
func (o Options) Rules() game.Options {
	return game.Options{Rule: o.Occluders, Profile: o.Profile, SeeThrough: o.SeeThrough, Opaque: o.Opaque}
}

// Validate reports the first option that no compile can have.
func (o Options) Validate() error {
	if err := o.validatePlayer(); err != nil {
		return err
	}
	switch o := o.For(new(bsp.Map)); {
	case o.Beta <= 0:
		return fmt.Errorf("beta is %v, but must be more than zero", o.Beta)
	case !(o.MaxSpeed > 0) || math.IsInf(float64(o.MaxSpeed), 0):
		return fmt.Errorf("max speed is %v, but must be a number more than zero", o.MaxSpeed)
	case !(o.Pitch >= 0) || math.IsInf(float64(o.Pitch), 0):
		return fmt.Errorf("pitch is %v, but must be a number more than zero", o.Pitch)
	case !(o.Camera >= 0 && o.Camera <= maxCamera):
		return fmt.Errorf("the player's camera is %v, but must be from 0 to %d", o.Camera, maxCamera)
	case o.Sampling > Centre || o.Occluders > Solid:
		return fmt.Errorf("unknown sampling %d or occluders %d", uint8(o.Sampling), uint8(o.Occluders))
	case o.Threads < 0 || o.Threads > maxThreads:
		return fmt.Errorf("threads is %d, but must be from 0 (one for each processor) to %d", o.Threads, maxThreads)
	case o.MaxCells < 0:
		return fmt.Errorf("max cells is %d, but must not be negative", o.MaxCells)
	}
	return nil
}

// maxCamera is several times the range of any game's third-person view.
const maxCamera = 512

// maxThreads keeps a slip of the keyboard from filling memory with workers' buffers.
const maxThreads = 1024

func (o Options) maxCells() int {
	if o.MaxCells == 0 {
		return matrix.MaxCells
	}
	return min(o.MaxCells, matrix.MaxCells)
}
