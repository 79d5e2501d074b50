package forecast

// A Mean is a running average that starts from a guess. The guess counts as a few
// samples, and old samples fade, so that it follows a change of players.
type Mean struct {
	Value   float32
	samples float32
}

// Guess returns a mean that starts from a value.
func Guess(value float32) Mean { return Mean{value, 8} }

// Add takes in a sample.
func (m *Mean) Add(sample float32) {
	const memory = 512
	m.samples = min(m.samples+1, memory)
	m.Value += (sample - m.Value) / m.samples
}
