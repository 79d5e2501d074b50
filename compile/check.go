package compile

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Mismatch is a pair of cells on which a file and the plain tracer disagree.
type Mismatch struct {
	A, B    grid.CellID
	Visible bool // in the file
}

// Check traces so many pairs of a file again, one line at a time and with the
// doors open, and returns those that differ. The pairs are the same on every
// run. It fails if the map does not give the file's cells.
func Check(ctx context.Context, m *bsp.Map, file *matrix.Matrix, pairs int) ([]Mismatch, error) {
	o, err := OptionsOf(file)
	if err != nil {
		return nil, err
	}
	l, err := loadLevel(ctx, m, o)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(l.space.Grid.Eyes(), file.Grid.Eyes()) {
		return nil, fmt.Errorf("the map gives other cells than the file has (it was written by %q, and this is sightgrid %s)", file.Compiler, Version())
	}
	var wrong []Mismatch
	random, floor := rand.New(rand.NewPCG(1, 1)), file.Grid.Floor()
	for i := 0; i < pairs && len(floor) > 1 && ctx.Err() == nil; i++ {
		// Most pairs are plainly hidden, so every other one is drawn from nearby cells.
		a, within := random.IntN(len(floor)), len(floor)-1
		if i%2 == 1 {
			within = max(1, within/16)
		}
		b := (a + 1 + random.IntN(within)) % len(floor)
		from, to := grid.CellID(a), grid.CellID(b)
		if isClear := l.world.Clear(floor[a].Eye, floor[b].Eye); file.EyesSee(from, to) != isClear || isClear && !file.Visible(from, to) {
			wrong = append(wrong, Mismatch{from, to, !isClear})
		}
	}
	return wrong, ctx.Err()
}
