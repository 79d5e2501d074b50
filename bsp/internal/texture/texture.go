// Package texture tells whether an image has a pixel that is not opaque.
package texture

import (
	"bytes"
	"encoding/binary"
	"image/png"
)

// mostPixels is four times those of the largest textures in use.
const mostPixels = 8192 * 8192

// HasAlpha reports whether a PNG or TGA image may have a pixel that is not opaque. It is
// true for an image that it cannot read.
func HasAlpha(data []byte) bool {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return targaHasAlpha(data)
	}
	if int64(size.Width)*int64(size.Height) > mostPixels {
		return true
	}
	picture, _ := png.Decode(bytes.NewReader(data))
	pixels, ok := picture.(interface{ Opaque() bool })
	return !ok || !pixels.Opaque()
}

// targaHasAlpha reads the two kinds of true-colour TGA file, plain and run-length encoded.
func targaHasAlpha(data []byte) bool {
	const headerSize, plain, encoded = 18, 2, 10
	if len(data) < headerSize || data[1] != 0 || data[2] != plain && data[2] != encoded { // data[1] is for a palette
		return true
	}
	if bits := data[16]; bits != 32 {
		return bits != 24
	}
	left := int64(binary.LittleEndian.Uint16(data[12:])) * int64(binary.LittleEndian.Uint16(data[14:]))
	rest := data[min(headerSize+int(data[0]), len(data)):]
	for left > 0 {
		// An encoded file has packets of up to 128 pixels, which are either all alike and
		// stored once, or each stored.
		pixels, stored := left, left
		if data[2] == encoded && len(rest) > 0 {
			pixels = int64(rest[0]&0x7f) + 1
			if stored = pixels; rest[0]&0x80 != 0 {
				stored = 1
			}
			rest = rest[1:]
		}
		for ; stored > 0; stored, rest = stored-1, rest[4:] {
			if len(rest) < 4 || rest[3] != 0xff {
				return true
			}
		}
		left -= pixels
	}
	return false
}
