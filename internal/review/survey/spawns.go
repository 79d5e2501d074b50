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

// Enemies reports whether the two belong to different teams.
func (p SpawnPair) Enemies() bool { return Enemies(p.A, p.B) }

// TakeTurns reports whether two spawn points are never in use together. Two with one origin
// are for different game types. Two of different teams with one name are switched as one, as
// at a bunker in Enemy Territory, which only the team that holds it spawns in.
func TakeTurns(a, b entity.Entity) bool {
	return isSpawn(a) && isSpawn(b) && (a.Origin == b.Origin || a.Name != "" && a.Name == b.Name && a.Team != b.Team)
}

// Enemies reports whether two entities belong to different teams, and are in use together.
func Enemies(a, b entity.Entity) bool {
	return a.Team != "" && b.Team != "" && a.Team != b.Team && !TakeTurns(a, b)
}

// Opponents is [Enemies], and also true of two entities without a team, as in a deathmatch.
// It is false of one with a team and one without, which are for different game types.
func Opponents(a, b entity.Entity) bool {
	return Enemies(a, b) || a.Team == "" && b.Team == "" && !TakeTurns(a, b)
}

// Pairs returns the pairs of [Opponents] that pass a test: enemies first, then the nearest.
// Pairs with the same two origins are listed once.
func (s Spawns) Pairs(keep func(a, b int) bool) []SpawnPair {
	pairs := []SpawnPair{}
	for b := range s.List {
		for a := range b {
			if Opponents(s.List[a], s.List[b]) && keep(a, b) {
				pairs = append(pairs, SpawnPair{s.List[a], s.List[b], Line{s.eye(a), s.eye(b)}})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q SpawnPair) int {
		switch {
		case p.Enemies() == q.Enemies():
			return cmp.Compare(p.Distance(), q.Distance())
		case p.Enemies():
			return -1
		}
		return 1
	})
	listed := map[[2]mgl32.Vec3]bool{}
	return slices.DeleteFunc(pairs, func(p SpawnPair) bool {
		repeated := listed[[2]mgl32.Vec3{p.A.Origin, p.B.Origin}] || listed[[2]mgl32.Vec3{p.B.Origin, p.A.Origin}]
		listed[[2]mgl32.Vec3{p.A.Origin, p.B.Origin}] = true
		return repeated
	})
}

// seenByEnemies counts those of some spawn points that one of another team sees.
func (s Spawns) seenByEnemies(spawns []Entity) (count int) {
	for a, own := range s.List {
		if !slices.ContainsFunc(spawns, func(e Entity) bool { return e.Entity == own }) {
			continue
		}
		for b, other := range s.List {
			if Enemies(own, other) && s.See(a, b) {
				count++
				break
			}
		}
	}
	return count
}
