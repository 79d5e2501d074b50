package lookahead

// A FogReason is why one player is sent to another, or withheld.
type FogReason uint8

// The reasons.
const (
	SentWithoutFog FogReason = iota // the matrix proves nothing, a setting is not valid, or the last Update did not cover the pair
	SentTeammate
	SentUnplaced   // one of the two has a NaN or no cell, or could go anywhere
	SentOverBudget // the viewer's proofs have taken all the work that a frame allows
	SentForBody    // it is not proven that the body stays out of sight
	SentForGun
	SentForShadow
	SentForLaunch // as one of those three, but only by way of a teleporter

	WithheldAbsent // one of the two takes no part in the match
	WithheldHidden

	FogReasons // how many there are
)

var fogSentences = [FogReasons]string{
	SentWithoutFog: "Fog has decided nothing about these two.",
	SentTeammate:   "They are on the same team.",
	SentUnplaced:   "One of them is off the grid, or impossibly fast.",
	SentOverBudget: "Fog has done as much work for this viewer as one frame allows.",
	SentForBody:    "Fog could not prove that their body stays hidden until the next update.",
	SentForGun:     "Their body stays hidden, but their gun could show.",
	SentForShadow:  "Their body stays hidden, but their shadow could show.",
	SentForLaunch:  "A teleporter could bring them into sight.",
	WithheldAbsent: "One of them is not in the match.",
	WithheldHidden: "Wherever the two go before the next update, a wall stays between them.",
}

// Sent reports whether the player must be sent.
func (r FogReason) Sent() bool { return r < WithheldAbsent }

// String returns a sentence.
func (r FogReason) String() string { return fogSentences[r] }
