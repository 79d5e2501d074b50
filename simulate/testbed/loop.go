package testbed

import (
	"context"
	"slices"
	"sort"
	"time"
)

// A loop runs events in order of time, and of scheduling within one time.
type loop struct {
	now    time.Duration
	events []event // the soonest last, since most new events are soon
}

type event struct {
	at  time.Duration
	run func()
}

// at schedules run for a time, or for now if that has passed.
func (l *loop) at(when time.Duration, run func()) {
	when = max(when, l.now)
	i := sort.Search(len(l.events), func(i int) bool { return l.events[i].at <= when })
	l.events = slices.Insert(l.events, i, event{when, run})
}

// every schedules run for first, and each period after.
func (l *loop) every(first, period time.Duration, run func()) {
	l.at(first, func() {
		run()
		l.every(first+period, period, run)
	})
}

// runUntil runs the events before end. The transport sets the pace.
func (l *loop) runUntil(ctx context.Context, end time.Duration, m transport) error {
	for {
		next := l.events[len(l.events)-1]
		if next.at >= end {
			return nil
		}
		if due, err := m.await(ctx, next.at); err != nil {
			return err
		} else if due {
			l.now, l.events = next.at, l.events[:len(l.events)-1]
			next.run()
		}
	}
}
