package bsp

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Entity is a thing in a map: a spawn point, a door, a trigger. Its methods
// read keys as the game does. Floats are always finite, and at most
// [MaxCoordinate] in size.
type Entity struct {
	Class string
	Pairs []Pair // in file order, duplicates included
}

// Pair is a key, in lower case, and its value.
type Pair struct{ Key, Value string }

func parseEntities(text string) ([]Entity, error) {
	var entities []Entity
	pairs := make([]Pair, 0, strings.Count(text, `"`)/4)
	for z := newTokenizer(text); ; {
		open, ok := z.next()
		if !ok {
			return entities, nil
		}
		if !open.opens() {
			return nil, damaged("entity %d begins with %.20q, not a brace", len(entities), open.text)
		}
		first := len(pairs)
		for key, _ := z.next(); !key.closes(); key, _ = z.next() {
			value, ok := z.next()
			if !ok {
				return nil, damaged("entity %d has no closing brace", len(entities))
			}
			if value.closes() {
				return nil, damaged("entity %d has no value for %.20q", len(entities), key.text)
			}
			pairs = append(pairs, Pair{strings.ToLower(key.text), value.text})
		}
		if err := checkLimit("keys on one entity", len(pairs)-first, MaxKeys); err != nil {
			return nil, err
		}
		e := Entity{Pairs: slices.Clip(pairs[first:])}
		if e.Class = e.Text("classname"); strings.EqualFold(e.Class, "worldspawn") {
			e.Class = "worldspawn"
		}
		entities = append(entities, e)
		if err := checkLimit("entities", len(entities), MaxEntities); err != nil {
			return nil, err
		}
	}
}

// Lookup returns the value of a key, which must be given in lower case. If the key
// appears twice, it returns the value that the game would use: the last for the keys
// that the game copies into its entity, and the first for those that it searches for.
func (e Entity) Lookup(key string) (value string, found bool) {
	for _, pair := range e.Pairs {
		if pair.Key == key {
			if value, found = pair.Value, true; !lastWins(key) {
				break
			}
		}
	}
	return value, found
}

func lastWins(key string) bool {
	switch key {
	case "classname", "origin", "model", "spawnflags", "speed", "target", "targetname",
		"message", "team", "wait", "random", "count", "health", "dmg", "angles", "angle":
		return true
	}
	return false
}

// Text returns the value of a key, or "".
func (e Entity) Text(key string) string {
	value, _ := e.Lookup(key)
	return value
}

// Float returns the number that a key's value begins with, 0 if it begins with
// none, or fallback if the key is absent.
func (e Entity) Float(key string, fallback float32) float32 {
	value, found := e.Lookup(key)
	if !found {
		return fallback
	}
	number, _ := cutNumber(value)
	return number
}

// Int is like Float for whole numbers.
func (e Entity) Int(key string, fallback int) int {
	value, found := e.Lookup(key)
	if !found {
		return fallback
	}
	number, _ := cutDecimal(value)
	return int(max(math.MinInt32, min(number, math.MaxInt32)))
}

// Vector returns the three numbers of a key. Missing ones are 0.
func (e Entity) Vector(key string) mgl32.Vec3 { return parseVector(e.Text(key)) }

// Origin returns the entity's position, which is also the offset of its model.
func (e Entity) Origin() mgl32.Vec3 { return e.Vector("origin") }

// Flag reports whether any of the given bits is set in spawnflags.
func (e Entity) Flag(bits int) bool { return e.Int("spawnflags", 0)&bits != 0 }

// Angles returns pitch, yaw and roll in degrees, from angle or angles,
// whichever comes last.
func (e Entity) Angles() mgl32.Vec3 {
	for _, pair := range slices.Backward(e.Pairs) {
		switch pair.Key {
		case "angles":
			return parseVector(pair.Value)
		case "angle":
			yaw, _ := cutNumber(pair.Value)
			return mgl32.Vec3{0, yaw, 0}
		}
	}
	return mgl32.Vec3{}
}

func parseVector(text string) (v mgl32.Vec3) {
	for i := range v {
		v[i], text = cutNumber(text)
	}
	return v
}

func cutNumber(text string) (number float32, rest string) {
	value, rest := cutDecimal(text)
	return float32(max(-MaxCoordinate, min(value, MaxCoordinate))), rest
}

// cutDecimal reads the decimal number at the start of text, as C's scanf does.
// If there is none, it returns 0 and nothing more to read.
func cutDecimal(text string) (number float64, rest string) {
	text = strings.TrimLeft(text, " \t\r\n\v\f")
	skip := func(at int, set string, most int) int {
		for ; most > 0 && at < len(text) && strings.IndexByte(set, text[at]) >= 0; most-- {
			at++
		}
		return at
	}
	digits := func(at int) int { return skip(at, "0123456789", len(text)) }
	end := digits(skip(digits(skip(0, "+-", 1)), ".", 1))
	if mark := skip(end, "eE", 1); mark > end {
		if exponent := skip(mark, "+-", 1); digits(exponent) > exponent {
			end = digits(exponent)
		}
	}
	value, err := strconv.ParseFloat(text[:end], 64)
	if err != nil && value == 0 { // an overflow gives an infinity
		return 0, ""
	}
	return value, text[end:]
}

func (m *Map) setEntities(text string) (err error) {
	m.Entities, err = parseEntities(text)
	return err
}

// ModelOf returns the index in Models of e's shape, if it has one.
func (m *Map) ModelOf(e Entity) (index int, ok bool) {
	number, inline := strings.CutPrefix(e.Text("model"), "*")
	if !inline {
		return 0, false
	}
	index, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil || index < 1 || index >= len(m.Models) {
		return 0, false
	}
	return index, true
}

// tokenizer splits entity text as the engine does: into words and quoted strings,
// skipping comments, up to the first NUL.
type tokenizer struct {
	rest string
}

type token struct {
	text   string
	quoted bool
}

func (t token) opens() bool  { return !t.quoted && t.text == "{" }
func (t token) closes() bool { return !t.quoted && t.text == "}" }

func newTokenizer(text string) *tokenizer {
	text, _, _ = strings.Cut(text, "\x00")
	return &tokenizer{strings.TrimPrefix(text, "\ufeff")}
}

func (z *tokenizer) next() (t token, ok bool) {
	z.skipBlanks()
	if z.rest == "" {
		return t, false
	}
	if z.rest[0] == '"' {
		t.quoted = true
		t.text, z.rest, _ = strings.Cut(z.rest[1:], `"`)
		return t, true
	}
	// The engine needs a space after a brace, and other tools do not.
	end := 1
	for end < len(z.rest) && z.rest[end] > ' ' && z.rest[0] != '{' && z.rest[0] != '}' {
		end++
	}
	t.text, z.rest = z.rest[:end], z.rest[end:]
	return t, true
}

// skipBlanks passes white space and comments.
func (z *tokenizer) skipBlanks() {
	for z.rest != "" {
		switch {
		case z.rest[0] <= ' ':
			z.rest = z.rest[1:]
		case strings.HasPrefix(z.rest, "//"):
			_, z.rest, _ = strings.Cut(z.rest, "\n")
		case strings.HasPrefix(z.rest, "/*"):
			_, z.rest, _ = strings.Cut(z.rest[2:], "*/")
		default:
			return
		}
	}
}
