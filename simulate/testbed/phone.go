package testbed

import (
	"time"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/simulate"
)

// A phone plays one player's part of the recording, with the client package.
type phone struct {
	port
	player    int
	arm       Arm
	recording *recording
	score     *score

	unplayed []simulate.Sample
	sleeper  *client.Sleeper
	sleptAt  time.Duration
	pending  client.Pending
	others   []remote // by player
	hits     []shot   // shots at this player that the next frame shows
	outcomes []shot   // of this player's shots, likewise
	message  []byte
}

// A remote is another player as this phone knows them.
type remote struct {
	avatar client.Avatar
	newest client.Motion
	known  bool
}

// clockLead is how far a phone's clock is ahead of the server's. Only the
// score may rely on it.
func clockLead(player int) time.Duration { return time.Duration(player+1) * 77 * time.Second }

func (p *phone) clock() time.Duration { return p.loop.now + clockLead(p.player) }

// Off implements [client.Radio].
func (p *phone) Off(until time.Duration) {
	p.send([]byte{kindDozing})
	p.flush()
	p.off, p.sleptAt = true, p.loop.now
	p.loop.at(until-clockLead(p.player), func() { p.sleeper.Tick(p.clock()) })
}

// On implements [client.Radio].
func (p *phone) On() {
	p.off = false
	p.Resume()
	p.score.slept += p.loop.now - p.sleptAt
}

func (p *phone) hear(message []byte) {
	switch message[0] {
	case kindAwake, kindSleep:
		p.sleeper.Hear(p.clock(), decodeUpdate(message))
	case kindState:
		if s := decodeState(message); s.player < len(p.others) {
			other := &p.others[s.player]
			other.avatar.Hear(s.Motion)
			if s.Time > other.newest.Time {
				other.newest, other.known = s.Motion, true
			}
		}
	case kindShot:
		if s := decodeShot(message); s.target == p.player {
			p.hits = append(p.hits, s)
		}
	case kindOutcome:
		p.outcomes = append(p.outcomes, decodeShot(message))
	}
}

// frame takes the player's input, draws the screen and sends what is new.
func (p *phone) frame() {
	me, present := p.recording.state(p.player, p.loop.now)
	if !present {
		return
	}
	p.sleeper.Tick(p.clock())
	for ; len(p.unplayed) > 0 && p.unplayed[0].Time <= p.recording.start+p.loop.now; p.unplayed = p.unplayed[1:] {
		if row := &p.unplayed[0]; row.Firing && row.Alive {
			p.fire(row)
		}
	}
	p.showShots()
	p.showOthers(p.recording.sample(p.player, p.loop.now))
	if !p.off {
		me.Time += clockLead(p.player)
		p.message = me.appendTo(p.message[:0])
		p.send(p.message)
		p.flush()
	}
}

func (p *phone) fire(row *simulate.Sample) {
	p.sleeper.Wake(p.clock())
	s := shot{shooter: p.player, target: p.recording.facing(row)}
	if s.target != nobody {
		s.id = p.pending.Begin(p.clock(), s.target, client.Blinking)
		p.score.fired(s, row.Time-p.recording.start)
		if p.arm.Blinking && p.pending.Feedback(p.clock(), s.target) != client.Settled {
			p.score.shots[s].answer.hint(p.loop.now)
		}
	}
	p.sendImportant(s.appendTo(p.message[:0], kindShot))
}

func (p *phone) showShots() {
	for _, s := range p.hits {
		p.score.hit(s, p.loop.now)
		p.sleeper.Wake(p.clock())
		p.sendImportant(s.appendTo(p.message[:0], kindOutcome))
	}
	for _, s := range p.outcomes {
		if p.pending.Resolve(p.clock(), s.id) {
			p.score.answered(s, p.loop.now)
		}
	}
	p.hits, p.outcomes = p.hits[:0], p.outcomes[:0]
}

func (p *phone) showOthers(me *simulate.Sample) {
	for player := range p.others {
		other := &p.others[player]
		if !other.known {
			continue
		}
		drawing := client.Drawing{Pose: other.newest.Pose, Known: other.newest.Time}
		if p.arm.Reckoning {
			drawing, _ = other.avatar.Draw(p.clock())
		}
		p.score.drew(me, player, drawing, p.loop.now)
	}
}
