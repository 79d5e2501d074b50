package client

import "testing"

func TestFeedbackIsImmediateAndEndsWithTheOutcome(t *testing.T) {
	var p Pending
	id := p.Begin(0, 7, Blinking)
	if p.Feedback(0, 7) != Blinking || p.Feedback(0, 8) != Settled {
		t.Error("the target, and only the target, should blink at once")
	}
	if !p.Resolve(ms, id) || p.Feedback(ms, 7) != Settled {
		t.Error("the outcome should end the blinking")
	}
	if p.Resolve(ms, id) {
		t.Error("an action was resolved twice")
	}
}

func TestFeedbackEndsAfterThreeSeconds(t *testing.T) {
	var p Pending
	id := p.Begin(0, 7, ProbablyDead)
	if p.Feedback(2999*ms, 7) != ProbablyDead || p.Feedback(3000*ms, 7) != Settled || p.Resolve(3000*ms, id) {
		t.Error("the action should be pending for exactly 3 s")
	}
}

func TestTheStrongestPendingFeedbackShows(t *testing.T) {
	var p Pending
	fatal := p.Begin(0, 7, ProbablyDead)
	p.Begin(ms, 7, Blinking)
	if got := p.Feedback(ms, 7); got != ProbablyDead {
		t.Errorf("feedback is %d with a fatal shot pending", got)
	}
	p.Resolve(2*ms, fatal)
	if got := p.Feedback(2*ms, 7); got != Blinking {
		t.Errorf("feedback is %d with a lesser shot pending", got)
	}
}
