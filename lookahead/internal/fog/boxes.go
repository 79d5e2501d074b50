package fog

import (
	"github.com/sightgrid/sightgrid/matrix"
)

// memory is what hid each part of one player from one viewer last, or failed to.
type memory struct {
	hints [parts + 1]matrix.Hint // the last is for the whole
	near  bool                   // some part was not hidden last time, so the whole is not worth trying
}

// mostMemories is enough for 256 players. More have to share, which costs only time.
const mostMemories = 1 << 16

// proveHidden asks the occluders whether anything of b can be on a's screen.
func (f *Fog) proveHidden(a, b *subject, m *memory) Reason {
	eyes, sketches := f.eyesOf(a), f.sketchesOf(b, a)
	if reason := f.proveLeg(&eyes[0], &sketches[0], m); reason.Sent() {
		return reason
	}
	for i := range eyes {
		for j := range sketches {
			if like := *m; i+j > 0 && f.proveLeg(&eyes[i], &sketches[j], &like).Sent() {
				return Launch
			}
		}
	}
	return BoxesHidden
}

// proveLeg proves one box of eyes against one sketch. Most pairs are far from sight, and
// one proof round the whole sketch settles them. The others need one for each part.
func (f *Fog) proveLeg(eyes *matrix.Box, s *sketch, m *memory) Reason {
	hides := func(p part) bool { return f.matrix.Hides(*eyes, s[p], f.closed, &m.hints[p]) }
	if !m.near && hides(whole) {
		return BoxesHidden
	}
	for p := range parts {
		if !hides(p) {
			m.near = true
			return [parts]Reason{body: Near, gun: Gun, shadow: Shadow}[p]
		}
	}
	m.near = false
	return BoxesHidden
}
