package client

import "time"

const (
	// MinAwake is how long the radio stays on after waking. WiFi needs that
	// long to find its access point again.
	MinAwake = 100 * time.Millisecond

	// MinSleep is the shortest remainder of a sleep that is worth switching for.
	MinSleep = 20 * time.Millisecond

	// MaxSleep is the longest sleep that the lookahead package commands.
	// A longer one is cut to this.
	MaxSleep = 2 * time.Second

	// Two crystals, each good to 100 parts per million, drift apart by at most
	// one part in this many.
	driftDivisor = 5000
)

// A Radio is the host's network interface.
type Radio interface {
	// Off switches the radio off. It is the host's last chance to send before
	// until, a time on the phone's clock.
	Off(until time.Duration)
	// On switches it on again.
	On()
}

// An Update is what every packet of game state tells the [Sleeper].
// The two clocks need not agree.
type Update struct {
	// Sent is when the server sent the update, on its clock.
	Sent time.Duration
	// Sleep is how much of a sleep was left at Sent. Zero means stay awake, and
	// withdraws a command that has not been obeyed yet.
	Sleep time.Duration
	// Stamp is the time that the phone wrote in a recent packet, and Received is
	// when the server got that packet, on the server's clock. A server that has
	// had no packet yet cannot command a sleep.
	Stamp, Received time.Duration
}

// A Sleeper switches a radio off when the server says so, and has it on again
// before the server expects, however late, repeated or reordered the commands.
type Sleeper struct {
	radio Radio

	// A packet cannot arrive before it is sent, so Received - Stamp is the most
	// by which the server's clock can lead the phone's. Using the least such
	// bound errs towards waking early, by the quickest trip to the server.
	lead   time.Duration
	leadAt time.Duration // the Stamp that gave lead
	synced bool

	current   time.Duration // server's clock: updates sent before this are out of date
	sleepEnd  time.Duration // server's clock: end of the command that waits to be obeyed
	commanded bool

	asleep   bool
	switchAt time.Duration // phone's clock: when to wake or, awake, the earliest time to sleep
}

// NewSleeper returns a Sleeper whose radio is on.
func NewSleeper(radio Radio) *Sleeper {
	const longAgo = -1 << 63
	return &Sleeper{radio: radio, current: longAgo, switchAt: longAgo}
}

// Hear takes an update that has just arrived. It may switch the radio off.
func (s *Sleeper) Hear(now time.Duration, u Update) {
	if u.Sent >= s.current {
		s.current = u.Sent + 1
		s.sleepEnd, s.commanded = u.Sent+min(u.Sleep, MaxSleep), u.Sleep > 0
		if s.commanded {
			s.synchronise(u)
		}
	}
	s.Tick(now)
}

func (s *Sleeper) synchronise(u Update) {
	if lead := u.Received - u.Stamp; !s.synced || lead < s.maxLead(u.Stamp) {
		s.lead, s.leadAt, s.synced = lead, u.Stamp, true
	}
}

func (s *Sleeper) maxLead(at time.Duration) time.Duration {
	return s.lead + (at-s.leadAt).Abs()/driftDivisor
}

// Tick switches the radio if that is due. Call it every frame, and at the time
// given to [Radio.Off].
func (s *Sleeper) Tick(now time.Duration) {
	switch {
	case now < s.switchAt:
	case s.asleep:
		s.Wake(now)
	case s.commanded:
		s.commanded = false
		until := min(s.sleepEnd-s.maxLead(now+MaxSleep), now+MaxSleep)
		if until-now < MinSleep {
			return
		}
		// Only an update sent after this sleep brings the phone up to date, so
		// only such an update can start the next.
		s.current = s.sleepEnd
		s.asleep, s.switchAt = true, until
		s.radio.Off(until)
	}
}

// Wake ends any sleep now, and keeps the radio on for [MinAwake]. Call it when
// the player does something that cannot wait, such as firing.
func (s *Sleeper) Wake(now time.Duration) {
	s.switchAt, s.commanded = now+MinAwake, false
	if s.asleep {
		s.asleep = false
		s.radio.On()
	}
}

// Asleep reports whether the radio is off.
func (s *Sleeper) Asleep() bool { return s.asleep }
