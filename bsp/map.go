package bsp

import (
	"crypto/sha256"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Map is a compiled map. It is safe for concurrent reading.
type Map struct {
	Name      string // as the game knows it: no folder, no extension
	Format    string // such as "IBSP 46"
	Materials []Material
	Models    []Model  // the world, then the shapes of doors, lifts and triggers
	Entities  []Entity // worldspawn first
	Tree      Tree
	Sealed    bool     // it has a PVS, which compilers make only for a map without leaks
	Warnings  []string // flaws that the engine overlooks too

	HasScripts  bool     // any shader scripts were found, beside it or in its game
	ScriptFlaws []string // the first syntax error in each of those, with its file and line

	checksums    func() checksums
	drawSurfaces func() ([][]DrawSurface, error)
	pvs          func() (*PVS, error)
	library      *library // that it was found in, if any
	beside       companions
}

// Model is the geometry of the world or of one entity. An entity's model
// stands in the world offset by the entity's origin.
type Model struct {
	Min, Max mgl32.Vec3
	Brushes  []Brush
	Patches  []Patch
}

// Plane bounds the half-space of points p with Normal·p ≤ Dist. Normal has length 1.
type Plane = geom.Plane

// Brush is the convex solid behind all its sides.
type Brush struct {
	Number   int32 // its index in the file
	Material int32 // gives the contents of the whole brush
	Min, Max mgl32.Vec3
	Sides    []Side // the first six face -x, +x, -y, +y, -z and +z
}

// Side is a face of a brush, or a bevel: a plane that only touches the brush,
// added for box traces, whose Material means nothing.
type Side struct {
	Plane    Plane
	Material int32
}

// SHA256 returns the hash of the map file. Hashing goes on in the background
// after the map is read, and this call waits for it.
func (m *Map) SHA256() [sha256.Size]byte {
	if m.checksums == nil {
		return [sha256.Size]byte{}
	}
	return m.checksums().sha256
}
