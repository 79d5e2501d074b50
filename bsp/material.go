package bsp

import (
	"io"
	"path"
	"slices"

	"github.com/klauspost/compress/zip"

	"github.com/sightgrid/sightgrid/bsp/internal/shader"
	"github.com/sightgrid/sightgrid/bsp/internal/texture"
)

// Material is an entry in a map's shader table. One name can appear several
// times with different flags.
type Material struct {
	Name        string
	Contents    Contents
	Surface     Surface
	Script      Script
	Opening     string // the word of its script that makes it [SeeThrough]
	HasSurfaces bool   // some [DrawSurface] of the map is made of it
}

// Contents says what fills a brush. Its bits are Quake III's in every format.
type Contents uint32

// The contents that matter to sight and movement.
const (
	Solid       Contents = 0x1
	Lava        Contents = 0x8
	Slime       Contents = 0x10
	Water       Contents = 0x20
	Fog         Contents = 0x40
	PlayerClip  Contents = 0x10000
	BotClip     Contents = 0x400000 // stops only bots
	Translucent Contents = 0x20000000

	Liquid       = Lava | Slime | Water
	StopsPlayers = Solid | PlayerClip
)

// Surface describes what covers a side or a patch. Its bits are Quake III's in every format.
type Surface uint32

// The surface flags that matter to sight and movement.
const (
	Sky      Surface = 0x4
	Ladder   Surface = 0x8
	NoDraw   Surface = 0x80
	NonSolid Surface = 0x4000
)

// Script is what a shader script says of a material. It is zero when there is
// no script for it, and nothing is known of its image.
type Script uint8

// What a script can say.
const (
	Scripted   Script = 1 << iota // there is a script that draws it
	SeeThrough                    // some word of it is not known to leave it opaque
	Portal                        // a mirror, or a camera's screen
	Undrawn                       // a script with no stage, as tools have, or a sky's
	TwoSided                      // its back is drawn too
	FarPortal                     // a portal that does not fade out within [PortalFade] units
	NoAlpha                       // the archives hold its image as a JPEG alone
	Mirror                        // it reflects with no entity's help
)

// PortalFade is the range of nearly every screen's script. From further away the
// renderer draws no view on it, though it does on a mirror.
const PortalFade = shader.PortalFade

// apply gives m the verdict of its scripts.
func (m *Material) apply(v shader.Verdict) {
	m.Opening = v.Opening
	m.Script |= flagWhen(v.Draws, Scripted) | flagWhen(v.Opening != "", SeeThrough) | flagWhen(v.Undrawn, Undrawn) |
		flagWhen(v.TwoSided, TwoSided) | flagWhen(v.Portal, Portal) | flagWhen(v.Far, FarPortal) | flagWhen(v.Mirror, Mirror)
}

// image is a texture in an archive.
type image struct {
	archive, member string
	isOpaque        bool // its name says so
}

// ImageHasAlpha reports whether the archives of the map or of its game hold an image for a
// material that may have a pixel that is not opaque. It reads that image.
func (m *Map) ImageHasAlpha(material string) bool {
	for l := m.library; l != nil; l = l.under {
		if slices.ContainsFunc(l.images[shader.Key(material)], image.hasAlpha) {
			return true
		}
	}
	return false
}

func (file image) hasAlpha() bool {
	if file.isOpaque {
		return false
	}
	archive, err := zip.OpenReader(file.archive)
	if err != nil {
		return true
	}
	defer func() { _ = archive.Close() }()
	content, err := archive.Open(path.Clean(slashed(file.member)))
	if err != nil {
		return true
	}
	data, err := io.ReadAll(io.LimitReader(content, MaxFileBytes))
	return err != nil || texture.HasAlpha(data)
}

func quakeFlags(contents, surface uint32) (Contents, Surface) {
	return Contents(contents) & (StopsPlayers | BotClip | Liquid | Fog | Translucent),
		Surface(surface) & (Sky | Ladder | NoDraw | NonSolid)
}

// ravenFlags translates the flags of Jedi Outcast, Jedi Academy and Soldier of
// Fortune II.
func ravenFlags(contents, surface uint32) (Contents, Surface) {
	const terrain = 0x1000 // stops players only
	c := flagIf(contents&0x1, Solid) | flagIf(contents&0x2, Lava) | flagIf(contents&0x4, Water) |
		flagIf(contents&0x8, Fog) | flagIf(contents&(0x10|terrain), PlayerClip) |
		flagIf(contents&0x20000, Slime) | flagIf(contents&0x80000000, Translucent)
	s := flagIf(surface&0x2000, Sky) | flagIf(surface&0x200000, NoDraw) | flagIf(contents&0x2000, Ladder)
	return c, s
}

func flagIf[F Contents | Surface](bits uint32, flag F) F { return flagWhen(bits != 0, flag) }

func flagWhen[F Contents | Surface | Script](holds bool, flag F) F {
	if !holds {
		return 0
	}
	return flag
}
