// Package shader reads shader scripts, and says how each shader is drawn.
//
// A shader is opaque only if every word of it is known to leave it so. The words come
// from the parsers of ioquake3, Quake3e, ET: Legacy, OpenJK, Dæmon, DarkPlaces and
// qfusion. A word that is missing from the tables costs hidden pairs, and never hides
// a player wrongly.
package shader

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Key folds a shader's name as the renderer does when it looks one up.
func Key(name string) string {
	name = fold(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

func fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, `\`, "/"), ":", "/"))
}

// Verdict is how a shader is drawn.
type Verdict struct {
	Draws    bool   // it has a stage, or a short form for one
	Undrawn  bool   // it covers nothing: it has no stage, or it is a sky or marked nodraw
	Opening  string // the first word that may let what is behind it show, or "" if none does
	TwoSided bool   // its back is drawn too
	Portal   bool   // it shows the view that a misc_portal_surface gives it
	Far      bool   // it is a portal that does not fade out within PortalFade units
	Mirror   bool   // it reflects with no entity's help
}

// PortalFade is the range of nearly every screen's shader.
const PortalFade = 256

// Or returns what holds if an engine may use either of two shaders. Engines differ on
// which of two with one name they use.
func (v Verdict) Or(w Verdict) Verdict {
	return Verdict{
		Draws: v.Draws || w.Draws, Undrawn: v.Undrawn || w.Undrawn, Opening: cmp.Or(v.Opening, w.Opening),
		TwoSided: v.TwoSided && w.TwoSided, Portal: v.Portal || w.Portal, Far: v.Far || w.Far, Mirror: v.Mirror || w.Mirror,
	}
}

// Script is what one file of shaders says.
type Script struct {
	Verdicts map[string]Verdict // by Key
	Flaw     string             // the first syntax error, with its line
}

// Parse reads a file of shaders, and goes on after a syntax error. Engines differ in how
// much of such a file they use, and missing a see-through shader would hide clear lines.
func Parse(text string) Script {
	p := parser{lexer: newLexer(text)}
	p.following = p.next()
	verdicts := map[string]Verdict{}
	for p.advance(); !p.word.isEnd(); {
		name := p.word
		switch p.advance(); {
		case name.isBrace():
			p.flag(name.line, "a %s outside any shader", name.text)
		case !p.word.opens():
			p.flag(name.line, "%.60q is not followed by {", name.text)
		default:
			// Quake III cuts the extension off a material's name but not off a script's, so the
			// script "wall.v2" is for the material "wall.v2.tga". Other engines cut it off both.
			verdict := p.shader(name)
			for _, key := range slices.Compact([]string{fold(name.text), Key(name.text)}) {
				merged := verdict
				if earlier, ok := verdicts[key]; ok {
					merged = earlier.Or(verdict)
				}
				verdicts[strings.Clone(key)] = merged // a clone lets the text go
			}
		}
	}
	return Script{verdicts, p.flaw}
}

// parser has two words of lookahead.
type parser struct {
	lexer
	word, following word
}

func (p *parser) advance() { p.word, p.following = p.following, p.next() }

// argument moves on to the next word and returns it in lower case, if it is on the
// same line and is no brace. Otherwise it stays, and returns "".
func (p *parser) argument() string {
	if p.following.startsLine || p.following.isEnd() || p.following.isBrace() {
		return ""
	}
	p.advance()
	return strings.ToLower(p.word.text)
}

// skip passes up to so many arguments.
func (p *parser) skip(count arity) {
	for count > 0 && p.argument() != "" {
		count--
	}
}

// atNextShader reports whether the word must be a shader's name: a path that
// begins its line, which no keyword is, before a brace.
func (p *parser) atNextShader() bool {
	return p.word.startsLine && p.following.opens() && strings.ContainsAny(p.word.text, `/\`)
}

// shader reads from a shader's opening brace to just past its closing one.
func (p *parser) shader(name word) Verdict {
	j, depth := judge{parser: p}, 1
	for p.advance(); depth > 0; p.advance() {
		switch {
		case p.word.isEnd() || p.atNextShader():
			p.flag(name.line, "the shader %.60q lacks a }", name.text)
			j.opens("{")
			return j.verdict()
		case p.word.opens():
			if depth++; depth == 2 {
				j.beginStage()
			} else {
				p.flag(p.word.line, "a { inside a stage")
				j.opens("{")
			}
		case p.word.closes():
			if depth--; depth == 1 {
				j.endStage()
			}
		case depth == 1:
			j.shaderWord(strings.ToLower(p.word.text))
		default:
			j.stageWord(strings.ToLower(p.word.text))
		}
	}
	return j.verdict()
}
