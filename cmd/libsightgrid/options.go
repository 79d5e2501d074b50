package main

// #include "bridge.h"
import "C"

import (
	"github.com/sightgrid/sightgrid/lookahead"
)

// policies are by the header's numbers.
var policies = [...]lookahead.Policy{
	C.SIGHTGRID_PREDICT: lookahead.Predict, C.SIGHTGRID_PAPER: lookahead.Paper, C.SIGHTGRID_STATIC: lookahead.Static,
}

func defaultOptions(policy cPolicy) (lookahead.Options, status) {
	if uint(policy) >= uint(len(policies)) {
		return lookahead.Options{}, fail(badArgument, "there is no policy %d", policy)
	}
	return lookahead.DefaultOptions(policies[policy]), ok
}

//export sightgrid_default_options
func sightgrid_default_options(policy C.sightgrid_policy, out *C.sightgrid_options) C.sightgrid_status {
	if out == nil {
		return null("options")
	}
	o, code := defaultOptions(policy)
	*out = cOptions{
		policy: policy, alpha: C.double(o.Alpha), sleep_count: cInt32(len(o.Sleeps)),
		min_awake_ms: millis(o.MinAwake), respawn_delay_ms: millis(o.RespawnDelay), ignore_teammates: cBool(o.IgnoreTeammates),
	}
	for i, sleep := range o.Sleeps {
		out.sleeps_ms[i] = millis(sleep)
	}
	return code
}

//export sightgrid_configure
func sightgrid_configure(h C.sightgrid_handle, in *C.const_options) C.sightgrid_status {
	if in == nil {
		return null("options")
	}
	o, code := defaultOptions(in.policy)
	if code != ok {
		return code
	}
	if uint(in.sleep_count) > uint(len(in.sleeps_ms)) {
		return fail(badArgument, "sleep_count is %d: it must be from 1 to %d", in.sleep_count, len(in.sleeps_ms))
	}
	o.Alpha, o.IgnoreTeammates = float64(in.alpha), bool(in.ignore_teammates)
	o.MinAwake, o.RespawnDelay = duration(in.min_awake_ms), duration(in.respawn_delay_ms)
	o.Sleeps = nil
	for _, ms := range in.sleeps_ms[:in.sleep_count] {
		o.Sleeps = append(o.Sleeps, duration(ms))
	}
	return use(h, func(m *match) status {
		o.TargetAccuracy = m.options.TargetAccuracy
		return m.configure(o)
	})
}

func (m *match) configure(o lookahead.Options) status {
	planner, err := lookahead.New(m.matrix, o)
	if err != nil {
		return fail(badArgument, "%v", err)
	}
	planner.Prepare()
	planner.SetClosedDoors(m.closed)
	if m.reset != nil {
		planner.ExpectReset(*m.reset)
	}
	m.options, m.planner = o, planner
	return ok
}

// usePlanner is use for a call that needs the match's planner.
func usePlanner(h handle, call func(*match) status) status {
	return use(h, func(m *match) status {
		if m.planner == nil {
			if code := m.configure(m.options); code != ok {
				return code
			}
		}
		return call(m)
	})
}

//export sightgrid_set_accuracy
func sightgrid_set_accuracy(h C.sightgrid_handle, accuracy C.double) C.sightgrid_status {
	o := lookahead.DefaultOptions(lookahead.Predict)
	o.TargetAccuracy = float64(accuracy)
	if err := o.Validate(); err != nil {
		return fail(badArgument, "%v", err)
	}
	return use(h, func(m *match) status {
		changed := m.options.TargetAccuracy != o.TargetAccuracy
		if m.options.TargetAccuracy = o.TargetAccuracy; changed && m.planner != nil {
			return m.configure(m.options)
		}
		return ok
	})
}

//export sightgrid_current_alpha
func sightgrid_current_alpha(h C.sightgrid_handle, alpha *C.double) C.sightgrid_status {
	if alpha == nil {
		return null("alpha")
	}
	*alpha = 0
	return usePlanner(h, func(m *match) status {
		*alpha = cDouble(m.planner.CurrentAlpha())
		return ok
	})
}
