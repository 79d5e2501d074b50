package matrix

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
)

// Header says what a matrix was compiled from, and how. The lattice and the
// player are in its grid.
type Header struct {
	MapName   string `json:"map"`
	MapSHA256 Digest `json:"map_sha256"` // of the .bsp's bytes
	Compiler  string `json:"compiler"`
	// MapFingerprint changes with the map, its entity file or what its scripts say.
	MapFingerprint Digest `json:"map_fingerprint,omitzero"`
	// InputsDigest changes whenever a compile would write another file.
	InputsDigest Digest `json:"inputs_digest"`

	// Profile is the game whose rules were applied, and ProfileWhy how it was chosen.
	// Files from before there were profiles have neither, nor any Entities.
	Profile    string `json:"profile,omitempty"`
	ProfileWhy string `json:"profile_why,omitempty"`

	Beta      time.Duration `json:"beta_ns"`
	MaxSpeed  float32       `json:"max_speed"` // units a second
	Sampling  string        `json:"sampling"`
	Occluders string        `json:"occluders"`
	// Camera is how far the view was taken to leave the eye, in units.
	Camera float32 `json:"camera,omitempty"`
	// Movement is the profile's. Files of versions 1 and 2 have none.
	Movement grid.Movement `json:"movement,omitzero"`
	// Surfaces are nil in a file that does not say what is where.
	Surfaces Surfaces `json:"surfaces,omitzero"`
	// Slants are what earlier releases wrote in place of Surfaces. They are only read.
	Slants [][6]int32 `json:"slants,omitzero"`
	// PitchOption is the pitch that the user asked for, or 0 for MaxSpeed × Beta.
	PitchOption float32 `json:"pitch_option,omitempty"`
	// SeeThroughOption and OpaqueOption are the materials that the user asked to be
	// treated as see-through, and as opaque.
	SeeThroughOption []string `json:"see_through_option,omitempty"`
	OpaqueOption     []string `json:"opaque_option,omitempty"`
	// SeeThrough is the map's materials that were treated as see-through, and
	// SeeThroughWhy the reason for each.
	SeeThrough    []string          `json:"see_through,omitempty"`
	SeeThroughWhy map[string]string `json:"see_through_why,omitempty"`

	Doors    []Door          `json:"doors,omitempty"`    // a door's number is its index
	Entities []entity.Entity `json:"entities,omitempty"` // in the order of the map
	// OtherEntities has a digest for each class that Entities leaves out, so that reports can
	// tell when one differs. A file that lacks it lacks its entities' Keys too.
	OtherEntities map[string]string `json:"other_entities,omitempty"`
	// Lava is where the map has lava or slime, for pictures.
	Lava []entity.Pool `json:"lava,omitempty"`
	// Triggers names the grid's teleporters and pads, for reports.
	Triggers []entity.Trigger `json:"triggers,omitempty"`
	// SpawnSight is empty in a file that has no Entities.
	SpawnSight SpawnSight `json:"spawn_sight,omitempty"`
}

// IsFor reports whether the matrix was compiled from a .bsp with these bytes.
func (h *Header) IsFor(bsp []byte) bool { return sha256.Sum256(bsp) == h.MapSHA256 }

// CheckMap is IsFor with an error, which wraps [ErrWrongMap] and names the right map.
func (h *Header) CheckMap(bsp []byte) error {
	if h.IsFor(bsp) {
		return nil
	}
	return fmt.Errorf("%w: it was compiled from %q with SHA-256 %v", ErrWrongMap, h.MapName, h.MapSHA256)
}

// Digest is a SHA-256 hash. As text it is hexadecimal.
type Digest [sha256.Size]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText implements [encoding.TextMarshaler].
func (d Digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(d)) {
		return fmt.Errorf("a digest has %d digits, not %d", hex.EncodedLen(len(d)), len(text))
	}
	_, err := hex.Decode(d[:], text)
	return err
}
