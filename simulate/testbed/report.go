package testbed

import (
	"math"
	"time"

	"github.com/sightgrid/sightgrid/client"
)

// criticalZ is the normal distribution's 95th percentile, for a one-tailed test.
const criticalZ = 1.6449

// A Report is an experiment's settings and results. A figure that has nothing
// to be measured on is nil.
type Report struct {
	Link  string `json:"link"`
	Seed  uint64 `json:"seed"`
	UDP   bool   `json:"udp"`
	Costs Costs  `json:"costs"`
	// The means with all techniques, over the means with none.
	ResponseRatio  Kinds[*float64] `json:"response_ratio"`  // to first feedback
	ConfirmedRatio Kinds[*float64] `json:"confirmed_ratio"` // to the confirmed result
	Arms           []Result        `json:"arms"`            // "none" first, "all" last
}

// Costs are what each datagram is charged.
type Costs struct {
	PhoneMillis  float64 `json:"phone_ms"`
	ServerMillis float64 `json:"server_ms"`
	HeaderBytes  int     `json:"header_bytes"`
	BitRate      float64 `json:"bits_per_second"` // 0 is no limit
}

// Kinds holds something for each of the paper's three response times.
type Kinds[T any] struct {
	MultiPacket  T `json:"multi_packet"`  // a move shows on another screen
	SinglePacket T `json:"single_packet"` // a shot shows on its target's screen
	TwoWay       T `json:"two_way"`       // its outcome shows on the shooter's
}

// All returns the three in the order of their fields.
func (k Kinds[T]) All() [3]T { return [3]T{k.MultiPacket, k.SinglePacket, k.TwoWay} }

// A Result is what one arm measured.
type Result struct {
	Name      string       `json:"name"`
	Feedback  Kinds[*Mean] `json:"first_feedback"`
	Confirmed Kinds[*Mean] `json:"confirmed"`
	Server    Traffic      `json:"server"`
	Phones    Traffic      `json:"phones"`
	// PositionError is the mean distance from where a player in view is drawn
	// to where they are.
	PositionError *float64 `json:"position_error"`
	// Withheld is the share of players in view that the server left out of updates.
	Withheld *float64 `json:"withheld"`
	Saved    float64  `json:"saved"` // the share of time that radios were off
}

// A Mean is a mean response time, and how it compares with no technique.
type Mean struct {
	Actions         int     `json:"actions"`
	Missed          int     `json:"missed"` // those that counted as 3 s
	Millis          float64 `json:"mean_ms"`
	DeviationMillis float64 `json:"deviation_ms"`
	Ratio           float64 `json:"ratio"`
	// Z is the two-sample z statistic, negative for a cut, and nil if neither
	// arm's times vary.
	Z           *float64 `json:"z"`
	Significant bool     `json:"significant"` // the cut is, one-tailed at 95%
}

// Traffic is what one side sent, copies and headers included.
type Traffic struct {
	Datagrams int64 `json:"datagrams"`
	Bytes     int64 `json:"bytes"`
	Refused   int64 `json:"refused"` // malformed datagrams that this side dropped
}

func (t *Traffic) add(other Traffic) {
	t.Datagrams += other.Datagrams
	t.Bytes += other.Bytes
	t.Refused += other.Refused
}

func newReport(o Options, arms []Arm, scores []score) *Report {
	r := &Report{
		Link: o.Link.Name, Seed: o.Seed, UDP: o.UDP,
		Costs: Costs{millis(o.PacketCost), millis(ServerPacketCost), HeaderBytes, o.Link.BitRate},
	}
	none := &scores[0]
	for i := range scores {
		s := &scores[i]
		means := func(of func(*timing) time.Duration) Kinds[*Mean] {
			return Kinds[*Mean]{compare(s.moves, none.moves, of), compare(s.hits, none.hits, of), compare(s.answers, none.answers, of)}
		}
		r.Arms = append(r.Arms, Result{
			Name:          arms[i].Name,
			Feedback:      means(func(t *timing) time.Duration { return t.feedback }),
			Confirmed:     means(func(t *timing) time.Duration { return t.confirmed }),
			Server:        s.down,
			Phones:        s.up,
			PositionError: quotient(s.positionError, float64(s.drawings)),
			Withheld:      quotient(float64(s.withheld), float64(s.inView)),
			Saved:         s.slept.Seconds() / s.played.Seconds(),
		})
	}
	all := r.Arms[len(r.Arms)-1]
	r.ResponseRatio, r.ConfirmedRatio = ratios(all.Feedback), ratios(all.Confirmed)
	return r
}

func ratios(means Kinds[*Mean]) Kinds[*float64] {
	ratio := func(m *Mean) *float64 {
		if m == nil {
			return nil
		}
		return &m.Ratio
	}
	return Kinds[*float64]{ratio(means.MultiPacket), ratio(means.SinglePacket), ratio(means.TwoWay)}
}

func compare(arm, none []*timing, of func(*timing) time.Duration) *Mean {
	if len(arm) < 2 || len(none) < 2 { // too few to vary
		return nil
	}
	m, base := summarise(arm, of), summarise(none, of)
	m.Ratio = 1
	if base.Millis > 0 {
		m.Ratio = m.Millis / base.Millis
	}
	m.Z = quotient(m.Millis-base.Millis, math.Hypot(m.standardError(), base.standardError()))
	m.Significant = m.Millis < base.Millis && (m.Z == nil || *m.Z < -criticalZ)
	return &m
}

// summarise returns the mean of some timings. It does its own sums because gonum/stat
// would link gonum/mat, which would slow the start of every command.
func summarise(timings []*timing, of func(*timing) time.Duration) Mean {
	m, n := Mean{Actions: len(timings)}, float64(len(timings))
	var total time.Duration
	for _, t := range timings {
		total += of(t)
		if of(t) == client.Patience {
			m.Missed++
		}
	}
	m.Millis = millis(total) / n
	var squares float64
	for _, t := range timings {
		off := millis(of(t)) - m.Millis
		squares += float64(off * off)
	}
	m.DeviationMillis = math.Sqrt(squares / (n - 1))
	return m
}

func (m Mean) standardError() float64 { return m.DeviationMillis / math.Sqrt(float64(m.Actions)) }

func quotient(a, b float64) *float64 {
	if b == 0 {
		return nil
	}
	return new(a / b)
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
