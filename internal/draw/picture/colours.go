package picture

import (
	"image/color"

	"github.com/go-analyze/charts/chartdraw"
)

var (
	white    = color.RGBA{255, 255, 255, 255}
	ink      = color.RGBA{24, 26, 32, 255}
	faintInk = color.RGBA{96, 102, 114, 255}
	backdrop = color.RGBA{246, 247, 249, 255}
	ruling   = color.RGBA{232, 234, 239, 255}
	ghost    = color.RGBA{222, 225, 231, 255}
	neutral  = color.RGBA{176, 180, 188, 255}

	// From Okabe and Ito's palette for colour-blind readers.
	orange     = color.RGBA{230, 159, 0, 255}
	vermilion  = color.RGBA{213, 94, 0, 255}
	blue       = color.RGBA{0, 114, 178, 255}
	skyBlue    = color.RGBA{86, 180, 233, 255}
	plum       = color.RGBA{204, 121, 167, 255}
	paleYellow = color.RGBA{240, 228, 66, 255}

	wallColour        = color.RGBA{44, 47, 56, 255}
	addedWallColour   = color.RGBA{140, 0, 170, 255}
	removedWallColour = color.RGBA{0, 158, 115, 255}
	lavaColour        = color.RGBA{190, 20, 20, 255}
	doorColour        = color.RGBA{120, 66, 18, 255}
)

var teamColours = map[string]color.RGBA{
	"": white, "red": {228, 40, 40, 255}, "blue": {40, 110, 255, 255}, "yellow": paleYellow,
	"alpha": vermilion, "beta": skyBlue, "alien": vermilion, "human": skyBlue,
}

// TeamColour returns the colour of a team's landmarks.
func TeamColour(team string) color.RGBA {
	if colour, found := teamColours[team]; found {
		return colour
	}
	return plum
}

// ramp returns the colour for a share from 0 to 1. Viridis rises in lightness,
// so it reads with any colour vision. Its darkest part would swallow the walls.
func ramp(share float64) color.RGBA {
	c := chartdraw.Viridis(share, -0.3, 1)
	return color.RGBA{c.R, c.G, c.B, 255}
}

// blend moves a colour by a share of the way towards another.
func blend(from, to color.RGBA, share float32) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float32(a)*(1-share) + float32(b)*share) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}
