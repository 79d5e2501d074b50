package survey

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Spawns is a matrix's spawn points, and which of them see each other.
type Spawns struct {
	List []entity.Entity

	m     *matrix.Matrix
	cells []grid.CellID // of each, if they are judged by their cells
}

// SpawnsOf returns the spawn points as exactly as the file knows them.
func SpawnsOf(m *matrix.Matrix) Spawns {
	if len(m.Entities) == 0 {
		return SpawnsByCell(m)
	}
	return Spawns{List: m.Spawns(), m: m}
}

// SpawnsByCell returns the spawn points as a file without entities knows them. They
// have no class, and the eye of each is that of its cell.
func SpawnsByCell(m *matrix.Matrix) Spawns {
	s := Spawns{m: m}
	for _, spawn := range m.Grid.Spawns[:min(len(m.Grid.Spawns), matrix.MaxSpawns)] {
		s.List = append(s.List, entity.Entity{Origin: spawn.Origin.Sub(mgl32.Vec3{0, 0, game.SpawnLift}), Kind: entity.Spawn})
		s.cells = append(s.cells, spawn.Cell)
	}
	return s
}

// See reports whether two different spawn points see each other when the doors are open.
func (s Spawns) See(a, b int) bool {
	if s.cells != nil {
		return s.m.EyesSee(s.cells[a], s.cells[b])
	}
	return s.m.SpawnSight.Sees(a, b)
}

func (s Spawns) eye(i int) mgl32.Vec3 {
	if s.cells != nil {
		return s.m.Grid.Cells[s.cells[i]].Eye
	}
	return game.EyeAt(s.List[i], s.m.Grid.Player)
}

// SpawnPair is two spawn points and the line between their eyes. In JSON it is the
// origins of the two players who appear there.
type SpawnPair struct {
	A, B entity.Entity
	Line Line
}

// Origins returns where the two players appear.
func (p SpawnPair) Origins() [2]mgl32.Vec3 {
	return [2]mgl32.Vec3{game.OriginAt(p.A), game.OriginAt(p.B)}
}

// MarshalJSON implements [json.Marshaler].
func (p SpawnPair) MarshalJSON() ([]byte, error) { return json.Marshal(p.Origins()) }

// Distance returns how far apart they are.
func (p SpawnPair) Distance() float32 { return p.A.Origin.Sub(p.B.Origin).Len() }

// TakeTurns reports whether two entities are never in use together. Their keys may say so.
// Two spawn points with one origin are for different game types. Two of different teams with
// one name are switched as one, as at a bunker in Enemy Territory, which only the team that
// holds it spawns in.
func TakeTurns(a, b *entity.Entity) bool {
	return !entity.Together(a, b) || a.Kind == entity.Spawn && b.Kind == entity.Spawn &&
		(a.Origin == b.Origin || a.Name != "" && a.Name == b.Name && a.Team != b.Team)
}

// Enemies reports whether two entities belong to different teams, and are in use together.
func Enemies(a, b *entity.Entity) bool {
	return a.Team != "" && b.Team != "" && a.Team != b.Team && !TakeTurns(a, b)
}

// Opponents is [Enemies], and also true of two entities without a team, as in a deathmatch.
// It is false of one with a team and one without, which are for different game types.
func Opponents(a, b *entity.Entity) bool {
	return Enemies(a, b) || a.Team == "" && b.Team == "" && !TakeTurns(a, b)
}

// MostPairs is how many pairs of spawn points a report lists. Their number grows with the square
// of the spawn points', and nobody reads half a million.
const MostPairs = 4096

// rankedPair is two spawn points, by their indices, and what they are sorted by.
type rankedPair struct {
	a, b     int
	enemies  bool
	distance float32
}

func (p rankedPair) compare(q rankedPair) int {
	switch {
	case p.enemies == q.enemies:
		return cmp.Or(cmp.Compare(p.distance, q.distance), p.b-q.b, p.a-q.a)
	case p.enemies:
		return -1
	}
	return 1
}

// Pairs counts the pairs of [Opponents] that pass a test, and returns the first [MostPairs] of
// them: enemies first, then the nearest. Pairs with the same two origins count once.
func (s Spawns) Pairs(keep func(a, b int) bool) (first []SpawnPair, count int) {
	var best []rankedPair
	var last *rankedPair // of those that were kept when best was last cut down
	cutDown := func() {
		if slices.SortFunc(best, rankedPair.compare); len(best) > MostPairs {
			best, last = best[:MostPairs], new(best[MostPairs-1])
		}
	}
	places := s.byOrigin()
	for n, here := range places {
		for _, there := range places[:n] {
			if p, found := s.pairBetween(there, here, keep); found {
				if count++; last == nil || p.compare(*last) < 0 {
					best = append(best, p)
				}
			}
		}
		if len(best) > 2*MostPairs {
			cutDown()
		}
	}
	cutDown()
	first = make([]SpawnPair, len(best))
	for i, p := range best {
		first[i] = SpawnPair{s.List[p.a], s.List[p.b], Line{s.eye(p.a), s.eye(p.b)}}
	}
	return first, count
}

// byOrigin groups the indices of the spawn points that have one origin.
func (s Spawns) byOrigin() (places [][]int) {
	numbers := map[mgl32.Vec3]int{}
	for i, e := range s.List {
		if _, known := numbers[e.Origin]; !known {
			numbers[e.Origin], places = len(places), append(places, nil)
		}
		places[numbers[e.Origin]] = append(places[numbers[e.Origin]], i)
	}
	return places
}

// pairBetween returns the pair that stands for all those between two origins.
func (s Spawns) pairBetween(there, here []int, keep func(a, b int) bool) (best rankedPair, found bool) {
	for _, a := range there {
		for _, b := range here {
			if one, other := &s.List[a], &s.List[b]; keep(a, b) && Opponents(one, other) {
				if p := (rankedPair{a, b, Enemies(one, other), one.Origin.Sub(other.Origin).Len()}); !found || p.compare(best) < 0 {
					best, found = p, true
				}
			}
		}
	}
	return best, found
}

// seenByEnemies counts those of some spawn points that one of another team sees.
func (s Spawns) seenByEnemies(spawns []Entity) (count int) {
	for a, own := range s.List {
		if !slices.ContainsFunc(spawns, func(e Entity) bool { return e.Entity == own }) {
			continue
		}
		for b := range s.List {
			if Enemies(&own, &s.List[b]) && s.See(a, b) {
				count++
				break
			}
		}
	}
	return count
}
