package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/link"
)

const ms = time.Millisecond

var playerCounts = []int{2, 4, 8}

// asInPaper plays a policy as the paper did, on its matrix and by its trace method.
func asInPaper(policy lookahead.Policy, alpha float64, sleeps ...time.Duration) setting {
	s := setting{layout{sampling: compile.Centre}, simulate.DefaultConfig(policy)}
	s.Alpha, s.Link = alpha, simulate.Omniscient()
	if len(sleeps) > 0 {
		s.Sleeps = sleeps
	}
	return s
}

func predict() setting { return setting{Config: simulate.DefaultConfig(lookahead.Predict)} }

func holding(targetAccuracy float64) setting {
	s := predict()
	s.TargetAccuracy = targetAccuracy
	return s
}

func atAlpha(alpha float64) setting {
	s := predict()
	s.Alpha = alpha
	return s
}

func omniscientPredict(alpha float64) setting {
	s := atAlpha(alpha)
	s.Link = simulate.Omniscient()
	return s
}

func clairvoyant(s setting) setting {
	s.Clairvoyant = true
	return s
}

func figures(t simulate.Totals) string {
	return fmt.Sprintf("%.1f / %.2f / %.2f", 100*t.Saved(), 100*t.Accuracy(), 100*t.StrictAccuracy())
}

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

// A contest is predict against the paper's algorithm at its most accurate.
type contest struct{ paper, predict simulate.Outcome }

// contest finds, by bisection, an α at which predict saves just as much as paper.
func (l *library) contest(players int) (c contest, err error) {
	outcomes, err := l.pool(players, asInPaper(lookahead.Paper, 0), omniscientPredict(1))
	if err != nil {
		return c, err
	}
	c = contest{outcomes[0], outcomes[1]}
	for low, high := 0.001, 1.0; high/low > 1.05; {
		middle := math.Sqrt(low * high)
		if outcomes, err = l.pool(players, omniscientPredict(middle)); err != nil {
			return c, err
		}
		if outcomes[0].Saved() >= c.paper.Saved() {
			high, c.predict = middle, outcomes[0]
		} else {
			low = middle
		}
	}
	return c, nil
}

// errorRatios returns predict's error over paper's, by each measure.
func (c contest) errorRatios() (plain, strict float64) {
	return (1 - c.predict.Accuracy()) / (1 - c.paper.Accuracy()), (1 - c.predict.StrictAccuracy()) / (1 - c.paper.StrictAccuracy())
}

func printErrors(l *library) error {
	printHeader("players", "`paper`, α = 0", "`predict`", "its α", "error left", "strict error left")
	for _, players := range playerCounts {
		c, err := l.contest(players)
		if err != nil {
			return err
		}
		plain, strict := c.errorRatios()
		printRow(players, figures(c.paper.Totals), figures(c.predict.Totals), fmt.Sprintf("%.2f", c.predict.Config.Alpha), fmt.Sprintf("%.2f", plain), fmt.Sprintf("%.2f", strict))
	}
	return nil
}

func printDefaults(l *library) error {
	return printByPlayers(l, "flags", line{"none", predict()},
		line{"`--target-accuracy 99.9%`", holding(0.999)}, line{"`--alpha 0`", atAlpha(0)}, line{"`--policy clairvoyant`", clairvoyant(predict())})
}

// A line is a table's row: one setting, with each number of players.
type line struct {
	label string
	setting
}

func printByPlayers(l *library, heading string, lines ...line) error {
	printHeader(heading, "2 players", "4 players", "8 players")
	for _, line := range lines {
		cells := []any{line.label}
		for _, players := range playerCounts {
			outcomes, err := l.pool(players, line.setting)
			if err != nil {
				return err
			}
			cells = append(cells, figures(outcomes[0].Totals))
		}
		printRow(cells...)
	}
	return nil
}

func printLinks(l *library) error {
	lines := []line{{"`omniscient`", omniscientPredict(lookahead.AutoAlpha)}}
	for _, named := range link.Named() {
		s := predict()
		s.Link.Link = named
		lines = append(lines, line{"`" + named.Name + "`", s})
	}
	return printByPlayers(l, "link", lines...)
}

func printGrids(l *library) error {
	hex, long := predict(), predict()
	hex.grid = grid.Hex
	long.Sleeps = append(long.Sleeps, 1000*ms, 2000*ms)
	return printByPlayers(l, "change", line{"`--grid hex`", hex}, line{"`--sleep 200,400,600,1s,2s`", long})
}

func printFigure3(l *library) error {
	var lines []line
	for _, sleep := range predict().Sleeps {
		lines = append(lines, line{fmt.Sprint("`static` ", sleep), asInPaper(lookahead.Static, 0, sleep)})
	}
	return printByPlayers(l, "policy", append(lines, line{"`clairvoyant`", clairvoyant(asInPaper(lookahead.Static, 0))})...)
}

var figureAlphas = []float64{0, 0.01, 0.1, 0.5, 1}

func printFigure4(l *library) error {
	mobile, err := link.Parse("3g-7")
	if err != nil {
		return err
	}
	printHeader("α", "`paper` 200ms", "`paper` 400ms", "`paper` 600ms", "`paper`, dynamic", "`predict`")
	for _, alpha := range figureAlphas {
		settings := []setting{
			asInPaper(lookahead.Paper, alpha, 200*ms), asInPaper(lookahead.Paper, alpha, 400*ms),
			asInPaper(lookahead.Paper, alpha, 600*ms), asInPaper(lookahead.Paper, alpha), omniscientPredict(alpha),
		}
		for i := range settings {
			settings[i].Link = simulate.Link{Link: mobile}
		}
		outcomes, err := l.pool(4, settings...)
		if err != nil {
			return err
		}
		cells := []any{alpha}
		for _, p := range outcomes {
			cells = append(cells, figures(p.Totals))
		}
		printRow(cells...)
	}
	return nil
}

// printByDensity prints what each setting saves, in five bands of matches from
// the sparsest to the densest.
func printByDensity(l *library, lines ...line) error {
	type outcome struct {
		density float64
		totals  []simulate.Totals // for each line
	}
	var outcomes []outcome
	for _, players := range []int{2, 4, 8, 16} {
		matches, err := l.matches(players, layout{})
		if err != nil {
			return err
		}
		first := len(outcomes)
		outcomes = append(outcomes, make([]outcome, len(matches))...)
		for _, line := range lines {
			pooled, err := l.pool(players, line.setting)
			if err != nil {
				return err
			}
			for i, result := range pooled[0].Results {
				o := &outcomes[first+i]
				o.density, o.totals = matches[i].Density(result.Totals), append(o.totals, result.Totals)
			}
		}
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.density, b.density) })
	header := []any{"players per 1,000 cells"}
	for _, line := range lines {
		header = append(header, line.label)
	}
	printHeader(header...)
	for band := range slices.Chunk(outcomes, (len(outcomes)+4)/5) {
		cells := []any{fmt.Sprintf("%.1f–%.1f", 1000*band[0].density, 1000*band[len(band)-1].density)}
		for i := range lines {
			var pooled simulate.Totals
			for _, o := range band {
				pooled.Add(o.totals[i])
			}
			cells = append(cells, percent(pooled.Saved()))
		}
		printRow(cells...)
	}
	return nil
}

func printFigure5(l *library) error {
	var lines []line
	for _, alpha := range figureAlphas {
		lines = append(lines, line{fmt.Sprint("α = ", alpha), asInPaper(lookahead.Paper, alpha)})
	}
	return printByDensity(l, lines...)
}

func printFigure6(l *library) error {
	var lines []line
	for _, sleep := range predict().Sleeps {
		lines = append(lines, line{sleep.String(), asInPaper(lookahead.Paper, 0, sleep)})
	}
	return printByDensity(l, append(lines, line{"dynamic", asInPaper(lookahead.Paper, 0)})...)
}

func printFigure7(l *library) error {
	printHeader("α", "accuracy", "time saved", "energy saved (modelled)")
	for _, alpha := range figureAlphas {
		outcomes, err := l.pool(4, asInPaper(lookahead.Paper, alpha))
		if err != nil {
			return err
		}
		printRow(alpha, percent(outcomes[0].Accuracy()), percent(outcomes[0].Saved()), percent(outcomes[0].EnergySaved()))
	}
	return nil
}
