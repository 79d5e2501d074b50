package simulate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const (
	longAgo = -trace.MaxTime - trace.MaxLength // before every trace, and safe to subtract from its times
	notYet  = time.Duration(math.MaxInt64)
)

// Run replays the match once. It is safe to call from several goroutines.
func (m *Match) Run(ctx context.Context, config Config) (Result, error) {
	if err := config.Validate(); err != nil {
		return Result{}, err
	}
	if err := m.check(config); err != nil {
		return Result{}, fmt.Errorf("%s: %w", m.Trace.Name, err)
	}
	planner, err := lookahead.New(m.Matrix, config.Options)
	if err != nil {
		return Result{}, err
	}
	r := replay{
		Match: m, config: config, planner: planner,
		phones:  newPhones(len(m.tracks), config),
		players: make([]lookahead.Player, m.Trace.Players),
	}
	due := m.Trace.Start()
	for i := range m.Trace.Frames {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		r.play(i)
		// A recorder's clock may run a little early.
		if late := m.Trace.Frames[i].Time + config.DecideEvery/10 - due; late >= 0 {
			due += late.Truncate(config.DecideEvery) + config.DecideEvery
			r.decide(i)
		}
	}
	return r.result(), nil
}

// result ends a replay.
func (r *replay) result() Result {
	for p := range r.phones {
		r.leaveIfSilent(&r.phones[p], r.Trace.End()+trace.MaxGap)
	}
	result := Result{Totals: Totals{Length: r.length, Played: r.Played(notYet)}, eyesOnly: r.Trace.Has.SeesEye && !r.Trace.Has.SeesBody}
	for _, sleep := range r.sleeps {
		result.Sleeps = append(result.Sleeps, *sleep)
	}
	result.count(result.Sleeps, r.config.Radio)
	return result
}

// check returns why the trace cannot judge a config.
func (m *Match) check(config Config) error {
	// A recorder's clock may run a little late.
	if shortest := slices.Min(config.Sleeps); m.period > shortest+shortest/10 {
		return fmt.Errorf("its rows are %v apart, so a sleep of %v could have none to be judged by", m.period, shortest)
	}
	return nil
}

// A replay is one run in progress.
type replay struct {
	*Match
	config  Config
	planner *lookahead.Planner
	phones  []phone
	players []lookahead.Player
	sleeps  []*Sleep

	recorded bool // the sleeps are a server's own, which firing does not cut short
}

// play moves the players to a frame, and judges those who are asleep in it.
func (r *replay) play(index int) {
	frame := &r.Trace.Frames[index]
	for i := range frame.Rows {
		p := &r.phones[frame.Rows[i].Player]
		r.leaveIfSilent(p, frame.Time)
		p.move(r.At(frame.Rows[i].Player, frame.Time))
	}
	for i := range frame.Rows {
		p := &r.phones[frame.Rows[i].Player]
		sleep := p.sleep
		if sleep != nil && sleep.Start < frame.Time && frame.Time <= sleep.End {
			r.judge(sleep, frame.Time)
			if frame.Time < sleep.End && p.latest.Firing && p.latest.Alive && !r.recorded {
				sleep.End, sleep.WokeToFire = frame.Time, true
			}
		}
		if r.config.Link.Omniscient || sleep == nil || frame.Time <= sleep.Start || frame.Time >= sleep.End {
			p.send()
		}
	}
}

// leaveIfSilent forgets a player who has had no row for too long, and cuts
// their sleep short where their rows end.
func (r *replay) leaveIfSilent(p *phone, now time.Duration) {
	if p.latest == nil || now-p.latest.Time <= trace.MaxGap {
		return
	}
	if sleep := p.sleep; sleep != nil {
		sleep.End = min(sleep.End, p.latest.Until)
		sleep.Start = min(sleep.Start, sleep.End)
	}
	p.reset()
}

func (r *replay) inSight(player int, t time.Duration) bool {
	_, sight := r.bestSeen(player, t, r.config.IgnoreTeammates)
	return sight != Hidden
}

func (r *replay) judge(sleep *Sleep, now time.Duration) {
	opponent, sight := r.bestSeen(sleep.Player, now, r.config.IgnoreTeammates)
	if sleep.WokeInSight = sight == EyeToEye; sleep.Seen || sight == Hidden {
		return
	}
	sleep.Seen, sleep.SeenAt, sleep.SeenBy = true, now, opponent
	a, b := &r.phones[sleep.Player], &r.phones[opponent]
	switch {
	case max(a.respawnKnown, b.respawnKnown) > sleep.Decided:
		sleep.Cause = Respawn
	case max(a.teleportKnown, b.teleportKnown) > sleep.Decided:
		sleep.Cause = Teleport
	case b.latest != nil && !r.Matrix.PlacesSee(a.latest.place, b.latest.place, nil):
		sleep.Cause = Sampling
	default:
		sleep.Cause = Movement
	}
}

// decide tells the policy what the server knows, and sends its commands.
func (r *replay) decide(index int) {
	frame := &r.Trace.Frames[index]
	for i := range r.players {
		p := &r.phones[i]
		r.leaveIfSilent(p, frame.Time)
		r.players[i] = p.known(frame.Time)
		if s := p.sleep; s != nil && s.WokeToFire && p.heard.Time >= s.End {
			r.planner.Wake(i, p.heard.Time)
		}
		if r.config.Link.Omniscient && r.Trace.Has.Sight() {
			r.players[i].KeepAwake = r.inSight(i, frame.Time)
		}
	}
	if r.config.Clairvoyant {
		for i := range r.players {
			r.command(i, frame.Time, r.foresee(index, i))
		}
		return
	}
	r.planner.SetClosedDoors(doorSet(frame.ClosedDoors))
	sleeps := r.planner.Decide(frame.Time, r.players)
	for i, length := range sleeps {
		r.command(i, frame.Time, length)
	}
	if r.config.OnDecision != nil {
		r.config.OnDecision(Decision{frame.Time, r.players, sleeps, r.planner})
	}
}

// foresee returns the longest sleep in which the player will not be seen.
func (r *replay) foresee(index, player int) (longest time.Duration) {
	now, p := r.Trace.Frames[index].Time, &r.phones[player]
	if p.latest == nil || !p.latest.Alive || r.players[player].KeepAwake {
		return 0
	}
	if s := p.sleep; s != nil && now < s.End+r.config.MinAwake {
		return 0
	}
	unseen := slices.Max(r.config.Sleeps)
	for _, next := range r.Trace.Frames[index+1:] {
		if next.Time > now+unseen || r.inSight(player, next.Time) {
			unseen = min(unseen, next.Time-now-1)
			break
		}
	}
	for _, length := range r.config.Sleeps {
		if length <= unseen {
			longest = max(longest, length)
		}
	}
	return longest
}

// command sends a sleep, and repeats it at each decision until it ends.
func (r *replay) command(player int, now, length time.Duration) {
	if length == 0 {
		return
	}
	p := &r.phones[player]
	sleep := Sleep{Player: player, Decided: now, Length: length, Start: now + length, End: now + length}
	for sent := now; sent < sleep.Start; sent += r.config.DecideEvery {
		if delay, arrives := p.down.Send(); arrives {
			sleep.Start = min(sleep.Start, sent+delay)
		}
	}
	p.sleep, r.sleeps = &sleep, append(r.sleeps, &sleep)
}
