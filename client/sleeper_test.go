package client

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sightgrid/sightgrid/internal/testkit/property"
)

const ms = time.Millisecond

type span struct{ from, to time.Duration }

// A phone records when its radio is off. Its server's clock is an hour ahead.
type phone struct {
	*Sleeper
	now    time.Duration
	sleeps []span
}

const serverLead = time.Hour

func newPhone() *phone {
	p := &phone{}
	p.Sleeper = NewSleeper(p)
	return p
}

func (p *phone) Off(time.Duration) { p.sleeps = append(p.sleeps, span{from: p.now}) }
func (p *phone) On()               { p.sleeps[len(p.sleeps)-1].to = p.now }

func (p *phone) runTo(end time.Duration) {
	for p.now < end {
		p.now += ms
		p.Tick(p.now)
	}
}

// A packet is an update and its journey, in the phone's time.
type packet struct{ sent, sleep, arrives, uplink time.Duration }

func (p *phone) receive(packets ...packet) {
	for _, k := range packets {
		p.runTo(k.arrives)
		p.Hear(p.now, Update{Sent: k.sent + serverLead, Sleep: k.sleep, Stamp: k.sent - k.uplink, Received: k.sent + serverLead})
	}
}

func TestSleepCommandsGiveTheseSleeps(t *testing.T) {
	for name, c := range map[string]struct {
		packets []packet
		want    []span
	}{
		"a prompt command is obeyed in full":            {[]packet{{0, 400 * ms, 0, 0}}, []span{{0, 400 * ms}}},
		"the time on the way is taken off":              {[]packet{{0, 400 * ms, 150 * ms, 0}}, []span{{150 * ms, 400 * ms}}},
		"doubt about the clocks means waking early":     {[]packet{{0, 400 * ms, 30 * ms, 30 * ms}}, []span{{30 * ms, 370 * ms}}},
		"the quickest trip so far sets the clocks":      {[]packet{{0, 10 * ms, 0, 0}, {50 * ms, 400 * ms, 50 * ms, 300 * ms}}, []span{{50 * ms, 450 * ms}}},
		"an expired command is ignored":                 {[]packet{{0, 400 * ms, 500 * ms, 0}}, nil},
		"a scrap of sleep is not worth it":              {[]packet{{0, 400 * ms, 390 * ms, 0}}, nil},
		"a repeat starts no second sleep":               {[]packet{{0, 600 * ms, 0, 300 * ms}, {50 * ms, 550 * ms, 450 * ms, 0}}, []span{{0, 300 * ms}}},
		"a command overtaken by an update is withdrawn": {[]packet{{50 * ms, 0, 60 * ms, 0}, {0, 600 * ms, 70 * ms, 0}}, nil},
		"the next sleep waits for 100 ms awake":         {[]packet{{0, 200 * ms, 0, 0}, {210 * ms, 400 * ms, 210 * ms, 0}}, []span{{0, 200 * ms}, {300 * ms, 610 * ms}}},
		"a waiting command can be withdrawn":            {[]packet{{0, 200 * ms, 0, 0}, {210 * ms, 400 * ms, 210 * ms, 0}, {260 * ms, 0, 260 * ms, 0}}, []span{{0, 200 * ms}}},
		"an update from during a sleep starts no other": {[]packet{{0, 200 * ms, 0, 0}, {100 * ms, 900 * ms, 350 * ms, 0}}, []span{{0, 200 * ms}}},
		"an endless command is cut short":               {[]packet{{0, time.Hour, 0, 0}}, []span{{0, MaxSleep}}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPhone()
			p.receive(c.packets...)
			p.runTo(5 * time.Second)
			if !slices.Equal(p.sleeps, c.want) {
				t.Errorf("slept %v, want %v", p.sleeps, c.want)
			}
		})
	}
}

func TestFiringEndsASleepForGood(t *testing.T) {
	p := newPhone()
	p.receive(packet{0, 600 * ms, 0, 0})
	p.runTo(100 * ms)
	p.Wake(p.now)
	p.receive(packet{250 * ms, 350 * ms, 250 * ms, 0})
	if want := []span{{0, 100 * ms}}; !slices.Equal(p.sleeps, want) || p.Asleep() {
		t.Errorf("slept %v, want %v", p.sleeps, want)
	}
}

func TestASlowClockStillWakesInTime(t *testing.T) {
	// The only quick trip was an hour ago; the server has gained 100 parts per million since.
	const later, gained = time.Hour, time.Hour / 10_000
	p := newPhone()
	p.receive(packet{0, ms, 0, 0})
	p.now = later
	p.Hear(p.now, Update{Sent: later + serverLead + gained, Sleep: time.Second, Stamp: later - time.Second, Received: later + serverLead + gained})
	p.runTo(later + 2*time.Second)
	if len(p.sleeps) != 1 || p.sleeps[0].to > later+time.Second {
		t.Errorf("slept %v, want one sleep that ends by %v", p.sleeps, later+time.Second)
	}
}

func TestNoDelayRepeatOrReorderingCausesAWrongSleep(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		millis := func(most int) time.Duration { return time.Duration(rapid.IntRange(0, most).Draw(t, "ms")) * ms }
		var packets []packet
		for sent := time.Duration(0); sent < 3*time.Second; sent += 50 * ms {
			sleep, uplink := millis(3)*200, millis(200)
			for range rapid.IntRange(0, 2).Draw(t, "copies") {
				packets = append(packets, packet{sent, sleep, sent + millis(1000), uplink})
			}
		}
		slices.SortStableFunc(packets, func(a, b packet) int { return cmp.Compare(a.arrives, b.arrives) })
		p := newPhone()
		p.receive(packets...)
		p.runTo(6 * time.Second)

		woke := -MinAwake
		for _, sleep := range p.sleeps {
			// Packets that arrive in the same millisecond may come just after the sleep began.
			var overtaken time.Duration
			for _, k := range packets {
				if k.arrives < sleep.from {
					overtaken = max(overtaken, k.sent)
				}
			}
			allowed := slices.ContainsFunc(packets, func(k packet) bool {
				return k.arrives <= sleep.from && k.sent >= max(overtaken, woke) && sleep.to <= k.sent+k.sleep
			})
			if !allowed || sleep.from < woke+MinAwake || sleep.to <= sleep.from {
				t.Fatalf("sleep %v, after waking at %v, is wrong", sleep, woke)
			}
			woke = sleep.to
		}
	})
}
