// Command refit fits lookahead.Model to recorded matches, and prints it:
//
//	bench/run refit [-evaluations N] FILE.sgm TRACE... [FILE.sgm TRACE...]...
//
// The traces need the column sees_body. Judge the result on other matches, with
// `sightgrid simulate` or bench/policies.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"

	"gonum.org/v1/gonum/optimize"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

func main() {
	log.SetFlags(0)
	evaluations := flag.Int("evaluations", 200, "how many models to try")
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("usage: refit [-evaluations N] FILE.sgm TRACE... [FILE.sgm TRACE...]...")
	}
	matches, err := simulate.Load(flag.Args()...)
	if err != nil {
		log.Fatal("refit: ", err)
	}
	before, after, err := fit(context.Background(), matches, lookahead.DefaultModel(), *evaluations)
	if err != nil {
		log.Fatal("refit: ", err)
	}
	fmt.Printf("default: loss %.5f  %+.2v\nfitted:  loss %.5f  %+.2v\n", before.loss, before.Model, after.loss, after.Model)
}

type scored struct {
	lookahead.Model
	loss float64
}

// numbers returns those of a model that shape its forecasts.
func numbers(m *lookahead.Model) []*float64 {
	return []*float64{&m.Blur, &m.Drift, &m.Turn, &m.Jump, &m.Leap, &m.Teleport, &m.Eye, &m.MaySee, &m.Air, &m.Near}
}

// fit finds the model under which the matches' sightings are likeliest.
func fit(ctx context.Context, matches []*simulate.Match, start lookahead.Model, evaluations int) (before, after scored, err error) {
	before.Model = start
	if before.loss, err = logLoss(ctx, matches, start); err != nil {
		return before, after, err
	}
	// The search is over the logarithms of factors, so that every number stays positive.
	scaled := func(logs []float64) lookahead.Model {
		m := start
		for i, number := range numbers(&m) {
			*number *= math.Exp(logs[i])
		}
		return m
	}
	problem := optimize.Problem{Func: func(logs []float64) float64 {
		loss, err := logLoss(ctx, matches, scaled(logs))
		if err != nil {
			return math.Inf(1) // the matches replayed above, so it is the model that is out of range
		}
		return loss
	}}
	best, err := optimize.Minimize(problem, make([]float64, len(numbers(&start))),
		&optimize.Settings{FuncEvaluations: evaluations}, &optimize.NelderMead{SimplexSize: 0.5})
	if err != nil {
		return before, after, err
	}
	after = scored{scaled(best.X), best.F}
	after.Noticed, err = noticed(ctx, matches, after.Model)
	return before, after, err
}
