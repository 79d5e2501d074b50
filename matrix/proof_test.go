package matrix_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/matrix"
)

func TestOnlyAFileWithTheDefaultSamplingAndOccludersProvesSight(t *testing.T) {
	for _, c := range []struct{ file, sampling, occluders, why string }{
		{"arena-square-v3.sgm", "cover", "sight", ""},
		{"arena-square-v3.sgm", "cover", "solid", "glass"},
		{"arena-square-v3.sgm", "centre", "sight", "one line"},
		{"arena-square-v2.sgm", "cover", "sight", "compile the map again"},
		{"arena-square.sgm", "cover", "sight", "compile the map again"},
	} {
		m, _ := openReleased(t, c.file)
		m.Sampling, m.Occluders = c.sampling, c.occluders
		err := m.CheckProof()
		if m.ProvesSight() != (c.why == "") || c.why != "" && (!errors.Is(err, matrix.ErrUnproven) || !strings.Contains(err.Error(), c.why)) {
			t.Errorf("%+v: ProvesSight is %t, with the error %v", c, m.ProvesSight(), err)
		}
	}
}
