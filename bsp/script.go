package bsp

import (
	"path"
	"strings"
)

// scripts holds what shader scripts say, by materialKey.
type scripts map[string]Script

// materialKey folds a material's name as the renderer does.
func materialKey(name string) string {
	name = foldPath(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

func (s scripts) apply(materials []Material) {
	if len(s) == 0 {
		return
	}
	for i := range materials {
		materials[i].Script = s[materialKey(materials[i].Name)]
	}
}

// parse adds the shaders of one script. Engines differ on which of two shaders
// of one name they use, so a material is see-through if either is.
func (s scripts) parse(text string) {
	name := ""
	for z := newTokenizer(text); ; {
		t, ok := z.next()
		switch {
		case !ok:
			return
		case t.opens():
			if verdict := parseShader(z); verdict != 0 {
				s[materialKey(name)] |= verdict
			}
		default:
			name = t.text
		}
	}
}

// parseShader reads up to a shader's closing brace. It returns 0 for one that
// draws nothing itself, as tool textures do, or that is not closed.
func parseShader(z *tokenizer) (verdict Script) {
	stages, sky := 0, false
	for {
		t, ok := z.next()
		switch {
		case !ok:
			return verdict & SeeThrough
		case t.closes() && sky: // its stages are clouds
			return Scripted
		case t.closes():
			return verdict
		case t.opens():
			// Later stages are drawn over the first, and cannot uncover anything.
			if stage := parseStage(z); stages == 0 {
				verdict |= stage
			}
			stages++
			continue
		}
		switch strings.ToLower(t.text) {
		case "skyparms":
			sky = true
		case "portal": // alone, or after "sort"
			verdict |= Scripted | Portal
		case "diffusemap", "implicitmap": // Dæmon's and Enemy Territory's short forms
			verdict |= Scripted
		case "implicitmask", "implicitblend", "translucent", "autosprite", "autosprite2":
			verdict |= Scripted | SeeThrough
		}
	}
}

// parseStage reads up to a stage's closing brace.
func parseStage(z *tokenizer) Script {
	verdict := Scripted
	for depth := 1; depth > 0; {
		t, ok := z.next()
		switch {
		case !ok:
			return verdict
		case t.opens():
			depth++
		case t.closes():
			depth--
		}
		switch strings.ToLower(t.text) {
		case "alphafunc", "alphatest":
			verdict |= SeeThrough
		case "blendfunc", "blend":
			if !replacesBackground(*z) {
				verdict |= SeeThrough
			}
		}
	}
	return verdict
}

// replacesBackground looks ahead at the arguments of blendFunc.
func replacesBackground(z tokenizer) bool {
	source, _ := z.next()
	destination, _ := z.next()
	switch strings.ToLower(source.text) {
	case "gl_one":
		return strings.EqualFold(destination.text, "gl_zero")
	case "diffusemap", "none":
		return true
	}
	return false
}
