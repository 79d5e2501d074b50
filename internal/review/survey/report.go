package survey

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Report is what info says of a .sgm file. Positions are players' origins, but for the ends of
// lines, which are eyes, and for entities, which are where the editor has them.
type Report struct {
	Source        string        `json:"source,omitempty"` // for one that was found in a folder or an archive
	FormatVersion int           `json:"format_version"`
	Map           string        `json:"map"`
	MapSHA256     matrix.Digest `json:"map_sha256"`
	Compiler      string        `json:"compiler"`

	Profile     string      `json:"profile"` // "" in a file from before there were profiles
	ProfileWhy  string      `json:"profile_why"`
	Grid        grid.Kind   `json:"grid"`
	Pitch       float32     `json:"pitch"`
	BetaMillis  float64     `json:"beta_ms"`
	MaxSpeed    float32     `json:"max_speed"`
	Sampling    string      `json:"sampling"`
	Proven      bool        `json:"proven"` // "hidden" is a proof
	WhyUnproven string      `json:"-"`
	Occluders   string      `json:"occluders"`
	Player      grid.Player `json:"player"`
	Camera      float32     `json:"player_camera"`

	SeeThrough    []string          `json:"see_through"`
	SeeThroughWhy map[string]string `json:"see_through_why,omitempty"`

	Cells      int `json:"cells"`
	FloorCells int `json:"floor_cells"`
	// Pairs are unordered and of different cells, and a density is their share of all such.
	VisiblePairs int64   `json:"visible_pairs"` // that may see each other
	Density      float64 `json:"density"`
	FloorPairs   int64   `json:"floor_visible_pairs"` // those of them between floor cells
	FloorDensity float64 `json:"floor_density"`
	EyePairs     int64   `json:"eye_pairs"` // those of them that see eye to eye
	EyeDensity   float64 `json:"eye_density"`

	Spawns      int `json:"spawns"`
	Teleporters int `json:"teleporters"`
	Pads        int `json:"jump_pads"`

	FileBytes       int `json:"file_bytes"`
	VisibilityBytes int `json:"visibility_bytes"`
	EyeBytes        int `json:"eye_bytes"`
	DoorBytes       int `json:"door_bytes"`
	GridBytes       int `json:"grid_bytes"`
	SceneryBytes    int `json:"scenery_bytes"`

	Doors         []Door      `json:"doors"`
	Entities      []Entity    `json:"entities"`
	Teams         []Team      `json:"teams"`
	ToWeapons     []Trip      `json:"spawns_to_weapons"`
	Races         []Race      `json:"travel_times"`
	MostExposed   []Exposed   `json:"most_exposed"`
	LongestLines  []LongLine  `json:"longest_lines"`
	SpawnPairs    int         `json:"spawn_pairs_in_sight"`
	SpawnsInSight []SpawnPair `json:"spawns_in_sight"` // the first [MostPairs] of them
	SpawnLines    []Line      `json:"spawn_lines"`     // one for each of SpawnsInSight
}

// Door is a door and what it hides.
type Door struct {
	matrix.Door
	HiddenPairs int64 `json:"hidden_pairs"`
}

// Exposed is the cell of a place that sees most.
type Exposed struct {
	Origin mgl32.Vec3 `json:"origin"`
	Sees   float64    `json:"sees"` // the share of the rest of the floor
}

// notable is how many exposed places and long lines are picked out.
const notable = 5

// Report gathers every measure.
func (s *Survey) Report() Report {
	m, g := s.Matrix, s.Matrix.Grid
	r := Report{
		FormatVersion: m.Version, Map: m.MapName, MapSHA256: m.MapSHA256, Compiler: m.Compiler,
		Profile: m.Profile, ProfileWhy: m.ProfileWhy, Grid: g.Kind, Pitch: g.Pitch, BetaMillis: m.Beta.Seconds() * 1000, MaxSpeed: m.MaxSpeed,
		Sampling: m.Sampling, Proven: m.ProvesSight(), Occluders: m.Occluders, Player: g.Player, Camera: m.Camera,
		SeeThrough: append([]string{}, m.SeeThrough...), SeeThroughWhy: m.SeeThroughWhy,
		Cells: len(g.Cells), FloorCells: len(g.Floor()),
		VisiblePairs: m.VisiblePairs(), FloorPairs: Sum(m.Exposure()) / 2, EyePairs: Sum(s.Seen) / 2,
		Spawns: len(g.Spawns), Teleporters: len(g.Teleporters), Pads: len(g.Pads),
		FileBytes: m.Sizes.File, VisibilityBytes: m.Sizes.Visibility, EyeBytes: m.Sizes.Eyes,
		DoorBytes: m.Sizes.Doors, GridBytes: m.Sizes.Grid, SceneryBytes: m.Sizes.Scenery,
		Doors: []Door{}, Entities: s.Entities, Teams: s.Teams(nil), ToWeapons: s.ToWeapons(), Races: s.Races(),
		MostExposed: s.mostExposed(), LongestLines: s.Longest(), SpawnLines: []Line{},
	}
	if err := m.CheckProof(); err != nil {
		r.WhyUnproven = err.Error()
	}
	r.SpawnsInSight, r.SpawnPairs = s.Spawns.Pairs(s.Spawns.See)
	r.Density, r.FloorDensity, r.EyeDensity = density(r.VisiblePairs, r.Cells), density(r.FloorPairs, r.FloorCells), density(r.EyePairs, r.FloorCells)
	for door, pairs := range m.DoorPairs() {
		r.Doors = append(r.Doors, Door{m.Doors[door], pairs})
	}
	for _, pair := range r.SpawnsInSight {
		r.SpawnLines = append(r.SpawnLines, pair.Line)
	}
	return r
}

func density(pairs int64, cells int) float64 {
	return 2 * float64(pairs) / max(float64(cells)*float64(cells-1), 1)
}

func (s *Survey) mostExposed() []Exposed {
	exposed, order := []Exposed{}, make([]grid.CellID, len(s.Seen))
	for cell := range order {
		order[cell] = grid.CellID(cell)
	}
	slices.SortStableFunc(order, func(a, b grid.CellID) int { return cmp.Compare(s.Seen[b], s.Seen[a]) })
	for _, cell := range order {
		if len(exposed) == notable || s.Seen[cell] == 0 {
			break
		}
		at := s.Matrix.Grid.Origin(cell)
		if !slices.ContainsFunc(exposed, func(e Exposed) bool { return e.Origin.Sub(at).Len() <= PlaceRadius }) {
			exposed = append(exposed, Exposed{at, s.Exposure(cell)})
		}
	}
	return exposed
}
