package entity

import (
	"slices"
	"strings"
)

// GameTypes is a set of the game types of Quake III, Team Arena and OpenArena.
type GameTypes uint16

// The game types, in the order of their names below.
const (
	FreeForAll GameTypes = 1 << iota
	Tournament
	SinglePlayer
	LastManStanding
	Possession
	CaptureTheFlag
	OneFlag
	Obelisk
	Harvester
	DoubleDomination
	Domination
	Elimination
	TeamDeathmatch

	AllGameTypes = TeamDeathmatch<<1 - 1
	WithoutTeams = CaptureTheFlag - 1
	WithTeams    = AllGameTypes &^ WithoutTeams
)

// names is what a map's gametype key calls them.
var names = [...]string{"ffa", "tournament", "single", "lms", "pos", "ctf", "oneflag", "obelisk", "harvester", "dd", "dom", "elimination", "team"}

// GameTypesIn returns the game types that a text names. Like the game, it looks for each
// name anywhere in the text, so the names may be parted by anything.
func GameTypesIn(text string) (set GameTypes) {
	for i, name := range names {
		if strings.Contains(text, name) {
			set |= 1 << i
		}
	}
	return set
}

// Each visits the game types in the set, each as a set of one.
func (set GameTypes) Each(yield func(GameTypes) bool) {
	for set != 0 && yield(set&-set) {
		set &= set - 1
	}
}

// String lists the names, as in "ffa tournament".
func (set GameTypes) String() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(names[:]), func(name string) bool { return set&GameTypesIn(name) == 0 }), " ")
}

// MarshalText implements [encoding.TextMarshaler].
func (set GameTypes) MarshalText() ([]byte, error) { return []byte(set.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. It passes over names that it does not know.
func (set *GameTypes) UnmarshalText(text []byte) error {
	*set = GameTypesIn(string(text))
	return nil
}

// GameTypes returns the game types in which the entity spawns.
func (e Entity) GameTypes() GameTypes { return AllGameTypes &^ e.NotIn }

// Together reports whether two entities can be in one match: they spawn in the same game
// type, and are not for different arenas.
func Together(a, b *Entity) bool {
	return a.NotIn|b.NotIn != AllGameTypes && (a.Arena == b.Arena || a.Arena == 0 || b.Arena == 0)
}
