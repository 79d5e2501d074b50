package matrix

import (
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
)

// MaxSpawns is how many of a map's spawn points [SpawnSight] covers. The engines
// allow about as many entities of all kinds.
const MaxSpawns = 1024

// Spawns returns the first [MaxSpawns] of the entities that are spawn points.
func (h *Header) Spawns() []entity.Entity {
	spawns := slices.DeleteFunc(slices.Clone(h.Entities), func(e entity.Entity) bool { return e.Kind != entity.Spawn })
	return spawns[:min(len(spawns), MaxSpawns)]
}

// SpawnSight says which of a header's [Header.Spawns] see each other, by the line
// between the eyes of players who appear there, with every door open. A cell is too
// coarse for that question: its eye can be half a pitch from the spawn point's.
//
// The pair of spawn points a and b, with a > b, is bit a×(a-1)/2 + b, counting from
// the lowest bit of the first byte.
type SpawnSight []byte

// NewSpawnSight asks sees about each pair of so many spawn points, with a > b.
func NewSpawnSight(spawns int, sees func(a, b int) bool) SpawnSight {
	s := make(SpawnSight, (spawnPair(spawns, 0)+7)/8)
	for a := range spawns {
		for b := range a {
			if bit := spawnPair(a, b); sees(a, b) {
				s[bit/8] |= 1 << (bit % 8)
			}
		}
	}
	return s
}

// Sees reports whether two different spawn points see each other.
func (s SpawnSight) Sees(a, b int) bool {
	bit := spawnPair(max(a, b), min(a, b))
	return bit/8 < len(s) && s[bit/8]>>(bit%8)&1 != 0
}

func spawnPair(a, b int) int { return a*(a-1)/2 + b }
