package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"math"
	"time"
	"unsafe"
)

// maxClock leaves room to add and subtract times as Durations.
const maxClock = math.MaxInt64 / 2 / int64(time.Millisecond)

func duration[T cInt32 | cInt64](ms T) time.Duration { return time.Duration(ms) * time.Millisecond }
func millis(d time.Duration) cInt32                  { return cInt32(d.Milliseconds()) }

// usePlannerAt is usePlanner for a call that takes a time.
func usePlannerAt(h handle, name string, ms cInt64, call func(*match) status) status {
	if int64(ms) < -maxClock || int64(ms) > maxClock {
		return fail(badArgument, "%s is %d, which is too large for milliseconds", name, ms)
	}
	return usePlanner(h, call)
}

//export sightgrid_decide
func sightgrid_decide(h C.sightgrid_handle, now C.int64_t, players *C.const_player, count C.size_t, sleeps *C.int32_t) C.sightgrid_status {
	in, inCode := array("players", players, count)
	out, outCode := output("sleep_ms", sleeps, count, 0)
	if code := cmp.Or(outCode, inCode); code != ok {
		return code
	}
	if count > C.SIGHTGRID_MAX_PLAYERS {
		return tooManyPlayers(count)
	}
	return usePlannerAt(h, "now_ms", now, func(m *match) status {
		if code := m.setPlayers(in); code != ok {
			return code
		}
		for i, sleep := range m.planner.Decide(duration(now), m.players) {
			out[i] = millis(sleep)
		}
		return ok
	})
}

//export sightgrid_expect_reset
func sightgrid_expect_reset(h C.sightgrid_handle, at C.int64_t) C.sightgrid_status {
	return usePlannerAt(h, "at_ms", at, func(m *match) status {
		m.reset = new(duration(at))
		m.planner.ExpectReset(*m.reset)
		return ok
	})
}

//export sightgrid_wake
func sightgrid_wake(h C.sightgrid_handle, player C.int32_t, now C.int64_t) C.sightgrid_status {
	return usePlannerAt(h, "now_ms", now, func(m *match) status {
		m.planner.Wake(int(player), duration(now))
		return ok
	})
}

//export sightgrid_remaining
func sightgrid_remaining(h C.sightgrid_handle, player C.int32_t, now C.int64_t, sleep *C.int32_t) C.sightgrid_status {
	if sleep == nil {
		return null("sleep_ms")
	}
	*sleep = 0
	return usePlannerAt(h, "now_ms", now, func(m *match) status {
		*sleep = millis(m.planner.RemainingAt(int(player), duration(now)))
		return ok
	})
}

//export sightgrid_leave
func sightgrid_leave(h C.sightgrid_handle, player C.int32_t) C.sightgrid_status {
	return use(h, func(m *match) status {
		if m.planner != nil {
			m.planner.Leave(int(player))
		}
		if uint(player) < uint(len(m.powers)) {
			m.powers[player] = powers{}
		}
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
