package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"math"
	"time"
	"unsafe"

	"github.com/sightgrid/sightgrid/lookahead"
)

// The header's numbers for package lookahead's values.
var (
	policies = [...]lookahead.Policy{
		C.SIGHTGRID_PREDICT: lookahead.Predict, C.SIGHTGRID_PAPER: lookahead.Paper, C.SIGHTGRID_STATIC: lookahead.Static,
	}
	presences = [...]lookahead.Status{
		C.SIGHTGRID_ABSENT: lookahead.Absent, C.SIGHTGRID_ALIVE: lookahead.Alive, C.SIGHTGRID_DEAD: lookahead.Dead,
	}
)

// maxClock leaves room to add and subtract times as Durations.
const maxClock = math.MaxInt64 / 2 / int64(time.Millisecond)

func duration[T cInt32 | cInt64](ms T) time.Duration { return time.Duration(ms) * time.Millisecond }
func millis(d time.Duration) cInt32                  { return cInt32(d.Milliseconds()) }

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
	return use(h, func(m *match) status { return m.configure(o) })
}

func (m *match) configure(o lookahead.Options) status {
	planner, err := lookahead.New(m.matrix, o)
	if err != nil {
		return fail(badArgument, "%v", err)
	}
	planner.Prepare()
	planner.SetClosedDoors(m.closed)
	m.planner = planner
	return ok
}

// usePlanner is use for a call that needs the match's planner.
func usePlanner(h handle, call func(*match) status) status {
	return use(h, func(m *match) status {
		if m.planner == nil {
			if code := m.configure(lookahead.DefaultOptions(lookahead.Predict)); code != ok {
				return code
			}
		}
		return call(m)
	})
}

//export sightgrid_decide
func sightgrid_decide(h C.sightgrid_handle, now C.int64_t, players *C.const_player, count C.size_t, sleeps *C.int32_t) C.sightgrid_status {
	in, inCode := array("players", players, count)
	out, outCode := output("sleep_ms", sleeps, count, 0)
	if code := cmp.Or(outCode, inCode); code != ok {
		return code
	}
	if count > C.SIGHTGRID_MAX_PLAYERS {
		return fail(badArgument, "there are %d players, which is over the limit of %d", count, C.SIGHTGRID_MAX_PLAYERS)
	}
	if int64(now) < -maxClock || int64(now) > maxClock {
		return fail(badArgument, "now_ms is %d, which is too large for milliseconds", now)
	}
	return usePlanner(h, func(m *match) status {
		m.players = m.players[:0]
		for i := range in {
			p := &in[i]
			if uint(p.presence) >= uint(len(presences)) {
				return fail(badArgument, "player %d has presence %d, which is none of absent, alive and dead", i, p.presence)
			}
			m.players = append(m.players, lookahead.Player{
				Status: presences[p.presence], Origin: vec3(p.origin), Velocity: vec3(p.velocity),
				Age: duration(p.age_ms), Team: int32(p.team), KeepAwake: bool(p.keep_awake),
			})
		}
		for i, sleep := range m.planner.Decide(duration(now), m.players) {
			out[i] = millis(sleep)
		}
		return ok
	})
}

//export sightgrid_leave
func sightgrid_leave(h C.sightgrid_handle, player C.int32_t) C.sightgrid_status {
	return usePlanner(h, func(m *match) status {
		m.planner.Leave(int(player))
		return ok
	})
}

//export sightgrid_explain
func sightgrid_explain(h C.sightgrid_handle, player C.int32_t, text *C.char, textSize C.size_t) C.sightgrid_status {
	if textSize == 0 {
		return fail(badArgument, "text has no room for a terminator")
	}
	buffer, code := array("text", (*byte)(unsafe.Pointer(text)), textSize)
	if code != ok {
		return code
	}
	copyText(buffer, "")
	return usePlanner(h, func(m *match) status {
		copyText(buffer, m.planner.Explain(int(player)).String())
		return ok
	})
}
