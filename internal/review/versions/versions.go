// Package versions tells which maps, and which of their entities, are versions of one
// another. It goes by what a map holds, since names get reused and changed: two games
// may each have a dm1, and dm4 becomes dm4_b2.
package versions

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
)

// None stands for a counterpart that the other version does not have.
const None = -1

// leastLikeness is far from both cases: an edit leaves most entities where they were,
// and unrelated maps have next to none in the same place.
const leastLikeness = 1.0 / 3

// likeness returns the share of the shorter list that the other has too, with the same
// class and origin.
func likeness(a, b []entity.Entity) float64 {
	key := func(e entity.Entity) entity.Entity { return entity.Entity{Class: e.Class, Origin: e.Origin} }
	return float64(inCommon(a, b, key)) / float64(max(min(len(a), len(b)), 1))
}

func inCommon[T any, K comparable](a, b []T, key func(T) K) (count int) {
	left := map[K]int{}
	for _, item := range a {
		left[key(item)]++
	}
	for _, item := range b {
		if left[key(item)]--; left[key(item)] >= 0 {
			count++
		}
	}
	return count
}

// SameEntities reports whether two maps have enough entities in common to be versions
// of one map.
func SameEntities(a, b []entity.Entity) bool { return likeness(a, b) >= leastLikeness }

// SameFloor reports whether two grids on one lattice have most of their floor in common.
func SameFloor(a, b *grid.Grid) bool {
	common := inCommon(a.Floor(), b.Floor(), func(c grid.Cell) mgl32.Vec3 { return c.Eye })
	return 2*common > max(len(a.Floor()), len(b.Floor()))
}

// Renames pairs maps that are gone with maps that are new, by their entities. For each
// new map it returns the index of the one that it was, or [None].
func Renames(gone, added [][]entity.Entity) (oldOf []int) {
	var candidates []candidate
	for i := range added {
		for old := range gone {
			if alike := likeness(gone[old], added[i]); alike >= leastLikeness {
				candidates = append(candidates, candidate{old, i, float32(1 - alike)})
			}
		}
	}
	m := newMatching(len(gone), len(added))
	m.pair(candidates)
	return m.OldOf
}

// Matching pairs the items of two versions one to one.
type Matching struct {
	OldOf []int // for each new item, an old one or [None]
	NewOf []int // for each old item
}

func newMatching(old, current int) Matching {
	return Matching{slices.Repeat([]int{None}, current), slices.Repeat([]int{None}, old)}
}

type candidate struct {
	old, current int
	distance     float32
}

// pair accepts candidates, the nearest first, unless either item is taken.
func (m Matching) pair(candidates []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	for _, c := range candidates {
		if m.OldOf[c.current] == None && m.NewOf[c.old] == None {
			m.OldOf[c.current], m.NewOf[c.old] = c.old, c.current
		}
	}
}

// maxCandidates bounds the search for the entities that moved. Past it, as when a map
// with thousands is shifted whole, they count as removed and added.
const maxCandidates = 1 << 20

// MatchEntities pairs the entities of two versions of a map. An editor may save them
// in any order, so it pairs first those that are the same, then those in the same
// place, and then the nearest of the same class.
func MatchEntities(old, current []entity.Entity) Matching {
	m := newMatching(len(old), len(current))
	for _, key := range []func(entity.Entity) entity.Entity{
		func(e entity.Entity) entity.Entity { return e },
		func(e entity.Entity) entity.Entity {
			return entity.Entity{Class: e.Class, Team: e.Team, Origin: e.Origin}
		},
		func(e entity.Entity) entity.Entity { return entity.Entity{Origin: e.Origin} },
		func(e entity.Entity) entity.Entity { return entity.Entity{Class: e.Class, Team: e.Team} },
	} {
		unpaired := map[entity.Entity][]int{}
		for i, e := range old {
			if m.NewOf[i] == None {
				unpaired[key(e)] = append(unpaired[key(e)], i)
			}
		}
		var candidates []candidate
		for i, e := range current {
			if alike := unpaired[key(e)]; m.OldOf[i] == None && len(candidates)+len(alike) <= maxCandidates {
				for _, twin := range alike {
					candidates = append(candidates, candidate{twin, i, e.Origin.Sub(old[twin].Origin).Len()})
				}
			}
		}
		m.pair(candidates)
	}
	return m
}
