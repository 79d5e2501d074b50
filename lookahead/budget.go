package lookahead

import (
	"math"
	"time"
)

const (
	// spent is the share of the allowed errors that a budget plans to make. A match has
	// only a handful of errors, so chance alone would push a plan for all of them over
	// the limit half the time.
	spent = 0.65
	// Alpha starts at startAlpha times the planned share of errors, and stays
	// between leastAlpha and mostAlpha times it. Most sleeps carry next to no risk,
	// so the riskiest may lie well over the mean.
	leastAlpha, startAlpha, mostAlpha = 0.1, 10, 40
	// inertia is how many seconds of sleep without risk raise alpha by a factor of e.
	inertia = 30
	// The risk model counts as priorErrors errors that came as it forecast, and
	// the evidence against it fades over about errorMemory more.
	priorErrors, errorMemory = 6, 50
)

// A budget sets α so that the sleeps given have the target accuracy.
//
// Errors are too rare to steer by: five minutes of a duel allow about five. So the
// budget steers by each sleep's forecast risk, which is known at once. With a target
// of 99% it plans for errors in 0.65% of sleep. A sleep whose risk is under 0.65% raises
// α a little, and one whose risk is over that lowers it. The real errors only correct
// the scale of the forecasts. The method is dual descent on the constraint, as in
// Balseiro, Lu and Mirrokni, "Dual mirror descent for online allocation problems" (2020).
type budget struct {
	allowed float64 // the share of sleep that may be errors
	alpha   float64
	// The errors that the planner noticed, and how many it expected to.
	noticed, expected float64
}

func newBudget(targetAccuracy float64) budget {
	allowed := spent * (1 - targetAccuracy)
	return budget{allowed: allowed, alpha: min(startAlpha*allowed, 1)}
}

// charge accounts for a sleep that has just been given.
func (b *budget) charge(sleep time.Duration, risk float64) {
	b.alpha *= math.Exp(sleep.Seconds() / inertia * (1 - risk*b.bias()/b.allowed))
	b.alpha = min(max(b.alpha, leastAlpha*b.allowed), mostAlpha*b.allowed, 1)
}

// audit accounts for a sleep that has ended, with the chance that was forecast
// for its ending in sight.
func (b *budget) audit(chance float64, endedInSight bool) {
	kept := 1 - chance/errorMemory
	b.noticed, b.expected = b.noticed*kept, b.expected*kept+chance
	if endedInSight {
		b.noticed++
	}
}

// bias returns how many errors really happen for each one that is forecast. It is
// never under a half. A server on a bad link fails to notice some errors, so noticing
// few is weak evidence that there are few.
func (b *budget) bias() float64 { return max(0.5, (b.noticed+priorErrors)/(b.expected+priorErrors)) }
