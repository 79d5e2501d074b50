package picture

import (
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/review/survey"
)

// Exposure returns a picture of how much of the floor sees each cell.
func Exposure(s *survey.Survey) *Picture {
	p := newPicture(s.Matrix, "how exposed each place is")
	p.Colours, _ = palette.Exposure(s.Seen)
	return p
}
