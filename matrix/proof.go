package matrix

import (
	"errors"
	"fmt"
)

// ErrUnproven is wrapped by the errors of [Matrix.CheckProof].
var ErrUnproven = errors.New("not proven")

// ProvesSight reports whether the file's "hidden" is a proof that something opaque is
// drawn between two players. That is so for a file of version 3 or later, compiled with
// the default sampling and occluders. Test it before you withhold anything from a player.
func (m *Matrix) ProvesSight() bool { return m.CheckProof() == nil }

// CheckProof is ProvesSight with an error, which wraps [ErrUnproven] and says what to do.
// It does not allocate.
func (m *Matrix) CheckProof() error {
	switch {
	case m.Sampling == "centre":
		return errOneLine
	case m.Version < 3 || !m.Grid.Covering:
		return errSampled
	case m.Occluders != "sight":
		return errSolids
	}
	return nil
}

var (
	errOneLine = fmt.Errorf("%w: --sampling centre tries one line for each pair, and misses real sightings", ErrUnproven)
	errSampled = fmt.Errorf("%w: an older sightgrid sampled it, so compile the map again", ErrUnproven)
	errSolids  = fmt.Errorf("%w: --occluders solid hides players behind glass, and in mirrors", ErrUnproven)
)
