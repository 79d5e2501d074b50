package fog

// Reason is why one player is sent to another, or withheld.
type Reason uint8

// The reasons for sending come first.
const (
	NoProof Reason = iota
	Friend
	Unplaced
	Near
	Launch
	Gun
	Shadow

	NoPart
	CellsHidden
	BoxesHidden

	Reasons // how many there are
)

var sentences = [Reasons]string{
	NoProof:     "Fog is off: the matrix is not proven, or it has not been given the players and their movement.",
	Friend:      "They are on the same team.",
	Unplaced:    "One of them is off the grid, or impossibly fast.",
	Near:        "They could be in sight before the next update is on the screen.",
	Launch:      "A pad or a teleporter could bring them into sight.",
	Gun:         "Their gun could show.",
	Shadow:      "Their shadow could show.",
	NoPart:      "One of them is not in the match.",
	CellsHidden: "Wherever the two go before the next update, their cells stay hidden.",
	BoxesHidden: "Wherever the two go before the next update, a wall stays between them.",
}

// Sent reports whether the player must be sent.
func (r Reason) Sent() bool { return r < NoPart }

func (r Reason) String() string { return sentences[r] }
