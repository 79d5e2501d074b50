package matrix

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"
)

// Header says what a matrix was compiled from, and how. The lattice and the
// player are in its grid.
type Header struct {
	MapName   string `json:"map"`
	MapSHA256 Digest `json:"map_sha256"` // of the .bsp's bytes
	Compiler  string `json:"compiler"`
	// InputsDigest changes whenever a compile would write another file.
	InputsDigest Digest `json:"inputs_digest"`

	Beta      time.Duration `json:"beta_ns"`
	MaxSpeed  float32       `json:"max_speed"` // units a second
	Sampling  string        `json:"sampling"`
	Occluders string        `json:"occluders"`
	// SeeThroughOption is what the user asked to be treated as see-through.
	SeeThroughOption []string `json:"see_through_option,omitempty"`
	// SeeThrough is the map's materials that were treated so.
	SeeThrough []string `json:"see_through,omitempty"`

	Doors []Door `json:"doors,omitempty"` // a door's number is its index
}

// IsFor reports whether the matrix was compiled from a .bsp with these bytes.
func (h *Header) IsFor(bsp []byte) bool { return sha256.Sum256(bsp) == h.MapSHA256 }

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
