package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
)

// targa returns a TGA file of three pixels in a row.
func targa(kind, bits byte, pixels string) string {
	return string([]byte{2: kind, 12: 3, 14: 1, 16: bits, 17: 8}) + pixels
}

func onePixelPNG(alpha uint8) string {
	var file bytes.Buffer
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, color.NRGBA{A: alpha})
	_ = png.Encode(&file, picture) // a buffer takes every write
	return file.String()
}

const solid, faint = "rgb\xff", "rgb\xfe"

var images = map[string]bool{
	targa(2, 24, "rgbrgbrgb"):                false,
	targa(2, 32, solid+solid+solid):          false,
	targa(2, 32, solid+solid+faint):          true,
	targa(2, 32, solid+solid):                true,
	targa(10, 32, "\x81"+solid+"\x00"+solid): false,
	targa(10, 32, "\x81"+solid+"\x00"+faint): true,
	targa(10, 32, "\x81"+solid):              true,
	onePixelPNG(255):                         false,
	onePixelPNG(254):                         true,
	onePixelPNG(255)[:40]:                    true,
	"":                                       true,
}

func TestOnlyAnImageThatIsReadWholeIsOpaque(t *testing.T) {
	for data, want := range images {
		if HasAlpha([]byte(data)) != want {
			t.Errorf("%q should give %t", data, want)
		}
	}
}

func FuzzTarga(f *testing.F) {
	for data := range images {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !targaHasAlpha(data) && data[16] == 32 && data[12] > 0 && data[14] > 0 && !bytes.Contains(data[18:], []byte{0xff}) {
			t.Errorf("%q has no opaque pixel", data)
		}
	})
}
