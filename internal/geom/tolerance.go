package geom

// Soundness depends on the tolerances in this file, and on no other constant. They
// are in map units. compile/internal/proof/README.md argues the proof from them.
const (
	// Skin is how far every occluder reaches past its true surface. It is well above
	// float32's rounding at the coordinates that maps use, and below the eighth of a
	// unit that the engine allows.
	Skin = 1.0 / 32

	// RoundingError bounds the relative error of a distance. That takes several steps to
	// compute, so this is 32 times the error of one float32 operation.
	RoundingError = 1.0 / (1 << 19)

	// OnPlane is how near a corner may be to a plane and count as lying on it.
	// Map files round their planes to float32, so corners miss by about this much.
	OnPlane = 1.0 / 128

	// Seam is how far apart two planes may be and count as one. Map files round
	// their planes, so faces that the mapper joined miss each other by a little.
	Seam = Skin / 4

	// StandOff is how far in front of a face we look for air. A narrower crack between
	// two brushes counts as solid, which is safe because their skins close it.
	StandOff = Skin / 2

	// Margin is how far a grown solid is drawn back from the faces that bound it.
	Margin = 2 * Skin

	// Flatness is how far a quadrilateral's corners may lie from one plane for it
	// to be one facet. The skin covers the crack that this opens.
	Flatness = Skin / 8

	// MinWidth is the width below which a facet is left to its neighbours' skins.
	MinWidth = Skin / 4

	// worldEdge closes a brush that its own planes leave open.
	worldEdge = 1 << 17
)
