package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// point is a position on the canvas, in pixels from the top left.
type point = mgl32.Vec2

// fonts are the sizes of text in a picture.
type fonts struct{ title, heading, body, small font.Face }

func loadFonts() (f fonts, err error) {
	load := func(ttf []byte, size float64) (face font.Face) {
		var parsed *opentype.Font
		if err == nil {
			parsed, err = opentype.Parse(ttf)
		}
		if err == nil {
			face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
		}
		return face
	}
	f = fonts{load(gobold.TTF, 30), load(gobold.TTF, 18), load(goregular.TTF, 18), load(goregular.TTF, 14)}
	return f, err
}

func textWidth(face font.Face, text string) float32 {
	return float32(font.MeasureString(face, text).Ceil())
}

// canvas draws smooth shapes and text on an image.
type canvas struct {
	image *image.RGBA
	clip  image.Rectangle // outside which no box or polygon is drawn
	fonts
	raster vector.Rasterizer
	mask   image.Alpha
	source image.Uniform
}

func newCanvas(size point, f fonts) *canvas {
	c := &canvas{image: image.NewRGBA(image.Rect(0, 0, int(size[0]), int(size[1]))), fonts: f}
	c.clip = c.image.Rect
	c.box(point{}, size, white)
	return c
}

// box fills a rectangle of whole pixels.
func (c *canvas) box(corner, size point, colour color.RGBA) {
	draw.Draw(c.image, rectangle(corner, size).Intersect(c.clip), image.NewUniform(colour), image.Point{}, draw.Src)
}

func rectangle(corner, size point) image.Rectangle {
	end := corner.Add(size)
	return image.Rect(int(corner[0]), int(corner[1]), int(end[0]), int(end[1]))
}

// within calls paint with the canvas clipped to an area.
func (c *canvas) within(area image.Rectangle, paint func()) {
	c.clip = area
	paint()
	c.clip = c.image.Rect
}

// repeat copies an area to another place.
func (c *canvas) repeat(area image.Rectangle, offset point) {
	draw.Draw(c.image, area.Add(image.Pt(int(offset[0]), int(offset[1]))), c.image.SubImage(area), area.Min, draw.Src)
}

// polygon fills a shape. A picture has many small ones, so only the pixels within its
// bounds are rasterised.
func (c *canvas) polygon(colour color.RGBA, corners ...point) {
	var area image.Rectangle
	for _, p := range corners {
		x, y := int(math.Floor(float64(p[0]))), int(math.Floor(float64(p[1])))
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	if c.mask.Rect = area.Intersect(c.clip); !c.mask.Rect.Empty() {
		c.rasterise(&c.mask, corners)
		c.stencil(&c.mask, colour)
	}
}

// rasterise sets a mask, within its bounds, to how much of each pixel the shapes cover.
func (c *canvas) rasterise(mask *image.Alpha, shapes ...[]point) {
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	c.raster.Reset(width, height)
	c.raster.DrawOp = draw.Src
	x, y := float32(mask.Rect.Min.X), float32(mask.Rect.Min.Y)
	for _, corners := range shapes {
		c.raster.MoveTo(corners[0][0]-x, corners[0][1]-y)
		for _, p := range corners[1:] {
			c.raster.LineTo(p[0]-x, p[1]-y)
		}
		c.raster.ClosePath()
	}
	mask.Pix, mask.Stride = append(mask.Pix[:0], make([]byte, width*height)...), width
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
}

// stencil paints through a mask.
func (c *canvas) stencil(mask *image.Alpha, colour color.RGBA) {
	c.source.C = colour
	draw.DrawMask(c.image, mask.Rect, &c.source, image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// line has ends that reach a little past its points, so that corners meet.
func (c *canvas) line(from, to point, width float32, colour color.RGBA) {
	if from == to {
		return
	}
	along := to.Sub(from).Normalize().Mul(width / 2)
	across := point{-along[1], along[0]}
	from, to = from.Sub(along.Mul(0.8)), to.Add(along.Mul(0.8))
	c.polygon(colour, from.Add(across), to.Add(across), to.Sub(across), from.Sub(across))
}

// star draws a shape with a corner at the top, whose corners lie at each of the
// radii in turn: a regular polygon if there is one radius.
func (c *canvas) star(centre point, corners int, colour color.RGBA, radii ...float32) {
	points := make([]point, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points[i] = centre.Add(point{float32(sin), float32(-cos)}.Mul(radii[i%len(radii)]))
	}
	c.polygon(colour, points...)
}

// Where text lies in relation to its position, as a share of its width.
const (
	startsAt  = 0
	centredOn = 0.5
	endsAt    = 1
)

// text writes one line, whose middle is at the height of at.
func (c *canvas) text(at point, align float32, face font.Face, colour color.RGBA, text string) {
	dot := fixed.P(int(at[0]-align*textWidth(face, text)), int(at[1])+face.Metrics().CapHeight.Round()/2)
	(&font.Drawer{Dst: c.image, Src: image.NewUniform(colour), Face: face, Dot: dot}).DrawString(text)
}
