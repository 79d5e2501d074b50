package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

// logLoss returns the mean negative log-likelihood of what came of each sleep that
// the planner could have given. At α = 1 it takes every chance to sleep whatever
// the model says, so all models are judged on the same moments.
func logLoss(ctx context.Context, matches []*simulate.Match, model lookahead.Model) (float64, error) {
	// Unforeseeable keeps one surprise from making the loss infinite. No sleep is
	// given at a risk over tooRisky, so there it does not matter how high it is.
	const unforeseeable, tooRisky = 0.0005, 0.3
	config := simulate.DefaultConfig(lookahead.Predict)
	config.Model, config.Alpha = model, 1
	var loss, samples float64
	for _, match := range matches {
		if !match.Trace.Has.SeesBody {
			return 0, fmt.Errorf("%s has no column sees_body", match.Trace.Name)
		}
		config.OnDecision = func(d simulate.Decision) {
			for player := range d.Known {
				for _, sleep := range config.Sleeps {
					if risk, asked := d.Planner.Risk(player, sleep); asked {
						if risk = unforeseeable + min(risk, tooRisky); !seen(match.Track(player), d.Time, d.Time+sleep) {
							risk = 1 - risk
						}
						loss, samples = loss-math.Log(risk), samples+1
					}
				}
			}
		}
		if _, err := match.Run(ctx, config); err != nil {
			return 0, err
		}
	}
	if samples == 0 {
		return 0, errors.New("nobody in these matches is ever out of sight")
	}
	return loss / samples, nil
}

// seen reports whether a player saw anyone after start, up to and including end.
func seen(track []simulate.Sample, start, end time.Duration) bool {
	first, _ := slices.BinarySearchFunc(track, start+1, func(s simulate.Sample, t time.Duration) int { return cmp.Compare(s.Time, t) })
	for i := first; i < len(track) && track[i].Time <= end; i++ {
		if track[i].SeesBody != 0 {
			return true
		}
	}
	return false
}

// noticed returns how many sleeps end eye to eye, as far as the server can tell
// from the matrix, for each strict error.
func noticed(ctx context.Context, matches []*simulate.Match, model lookahead.Model) (float64, error) {
	config := simulate.DefaultConfig(lookahead.Predict)
	config.Model = model
	var ended, errorCount int
	for _, match := range matches {
		asleep := make([]bool, match.Trace.Players)
		config.OnDecision = func(d simulate.Decision) {
			for player := range asleep {
				was := asleep[player]
				if asleep[player] = d.Planner.Remaining(player) > 0; was && !asleep[player] && eyeToEye(match, d.Known, player) {
					ended++
				}
			}
		}
		result, err := match.Run(ctx, config)
		if err != nil {
			return 0, err
		}
		errorCount += result.ErrorCount
	}
	return float64(ended+1) / float64(errorCount+1), nil
}

func eyeToEye(match *simulate.Match, players []lookahead.Player, player int) bool {
	mine, placed := match.Matrix.Grid.LocateFloor(players[player].Origin).Best()
	for other, p := range players {
		if theirs, ok := match.Matrix.Grid.LocateFloor(p.Origin).Best(); placed && ok && other != player && p.Status == lookahead.Alive && match.Matrix.EyesSee(mine, theirs) {
			return true
		}
	}
	return false
}
