package picture

import "image/color"

var (
	white    = color.RGBA{255, 255, 255, 255}
	ink      = color.RGBA{24, 26, 32, 255}
	faintInk = color.RGBA{96, 102, 114, 255}
	backdrop = color.RGBA{246, 247, 249, 255}
	ruling   = color.RGBA{232, 234, 239, 255}
	ghost    = color.RGBA{222, 225, 231, 255}
	neutral  = color.RGBA{176, 180, 188, 255}

	wallColour        = color.RGBA{44, 47, 56, 255}
	addedWallColour   = color.RGBA{140, 0, 170, 255}
	removedWallColour = color.RGBA{0, 158, 115, 255}
	lavaColour        = color.RGBA{190, 20, 20, 255}
	doorColour        = color.RGBA{120, 66, 18, 255}
)

// blend moves a colour by a share of the way towards another.
func blend(from, to color.RGBA, share float32) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float32(a)*(1-share) + float32(b)*share) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}
