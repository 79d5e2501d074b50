package geom

// These are the tolerances of the geometry, in map units. compile/internal/proof/README.md
// argues the proof from them, and lists the other constants that it rests on.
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

	// Seam is how far apart two planes may be and count as one, so that faces which the
	// mapper joined leave no sliver between them.
	Seam = Skin / 4

	// StandOff is how far in front of a face we look for air. A narrower space between
	// two brushes counts as solid.
	StandOff = Skin / 2

	// Margin is how far a grown solid is drawn back from the faces that bound it.
	Margin = 2.5 * Skin

	// Flatness is how far a quadrilateral's corners may lie from one plane for it
	// to be one facet.
	Flatness = Skin / 8

	// MinWidth is the width below which a facet is left to its neighbours' skins.
	MinWidth = Skin / 4

	// Snap is how far a drawn face may stray from its brush's side and still cover it. Map
	// compilers round the corners of faces by up to this much, and then join neighbours
	// at the rounded corners. For the same reason a slit under twice this width shows
	// no undrawn face.
	Snap = 1.0 / 4

	// WorldEdge closes a brush that its own planes leave open. No map may reach it.
	WorldEdge = 1 << 18
)

// Each of these is the room to spare in one inequality. A constant that is negative
// cannot become a uint, so the package compiles only while they all hold.
const (
	// A space that counts as solid is filled by the skins of the brushes on its two sides.
	_ = uint((2*Skin - (StandOff + Seam + OnPlane)) * (1 << 16))

	// The grower lets a face reach StandOff + Seam into a solid, and a cut may leave a corner
	// OnPlane too far out. The solid is then given a skin. It must still take in no air.
	_ = uint((Margin - (StandOff + Seam + OnPlane + Skin)) * (1 << 16))

	// A brush must not cover its own face, which stands off it by more than a seam.
	_ = uint((StandOff-Seam)*(1<<16) - 1)

	// Skins close the cracks that flattening a facet and leaving out a sliver would open.
	_ = uint((Skin - (2*Flatness + MinWidth)) * (1 << 16))

	// The flood through hollows steps a Margin into each wall, and must find that covered.
	_ = uint((Snap - (Margin + StandOff + Seam)) * (1 << 16))

	// The provers' padding is also how deep a leak is taken to be. Its surface may lie a skin off
	// its plane, and a facet reaches a skin past its own.
	_ = uint((Snap - 2*Skin) * (1 << 16))

	// A distance takes six roundings of 2⁻²⁴ each, and a slope two distances.
	_ = uint(RoundingError*(1<<24) - 12)
)
