package shader

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// judge follows the words of one shader.
//
// The stage that is drawn first decides whether the background shows, since later ones
// are drawn over it. In qfusion, stages between "if X" and "endif" are drawn only under
// some settings, so several stages may be the first, and each of them must be opaque.
type judge struct {
	*parser
	Verdict
	sky, fades bool

	condition string   // of the "if" that is open, or ""
	coveredIf []string // the conditions under which some stage has been drawn
	covered   bool     // some stage has been drawn, whatever the settings

	isFirst, hasImage bool // of the stage that is being read
}

// opens notes the words that let the background show, unless earlier ones did.
func (j *judge) opens(words ...string) {
	if j.Opening == "" {
		j.Opening = fmt.Sprintf("%.40s", strings.TrimSpace(strings.Join(words, " ")))
	}
}

func (j *judge) verdict() Verdict {
	if j.condition != "" || len(j.coveredIf) > 0 && !j.covered {
		j.opens("if")
	}
	switch j.Far = j.Portal && !j.fades; {
	case j.sky: // its stages are clouds
		return Verdict{Draws: true, Undrawn: true}
	case !j.Draws && !j.Mirror && (j.Undrawn || j.Opening == ""):
		return Verdict{Undrawn: true}
	}
	return j.Verdict
}

// shaderWord reads a keyword outside the stages, and its arguments.
func (j *judge) shaderWord(keyword string) {
	if rest, ok := strings.CutPrefix(keyword, "dp_"); ok { // DarkPlaces takes both spellings
		keyword = "dp" + rest
	}
	switch keyword {
	case "surfaceparm":
		parm := j.argument()
		j.sky, j.Undrawn = j.sky || parm == "sky", j.Undrawn || parm == "nodraw"
	case "skyparms", "sky":
		j.sky = true
	case "cull":
		side := j.argument()
		if j.TwoSided = slices.Contains(bothSides, side) && j.condition == ""; side != "front" && !slices.Contains(bothSides, side) {
			j.opens(keyword, side)
		}
	case "portal", "mirror":
		j.Portal, j.Draws = true, true
	case "sort":
		j.sort(j.argument())
	case "deformvertexes", "deform":
		if kind := j.argument(); kind != "normal" { // every other kind moves what is drawn
			j.opens(keyword, kind)
		}
	case "diffusemap", "implicitmap": // Dæmon's and Enemy Territory's short forms for a stage
		j.beginStage()
		j.skip(1)
	case "implicitmask", "implicitblend":
		j.Draws = true
		j.opens(keyword)
	case "dpreflect":
		j.Mirror = true
	case "dpwater":
		j.Mirror = true
		j.opens(keyword)
	case "if":
		j.beginCondition()
	case "endif":
		j.condition = ""
	default:
		j.harmless(keyword, shaderWords)
	}
}

// sort reads the order in which a shader is drawn. An opaque stage writes its depth, so
// it covers what is behind it in any order. One order, though, marks a portal.
func (j *judge) sort(order string) {
	number, err := strconv.ParseFloat(order, 32)
	switch {
	case order == "portal" || order == "subview" || number == 1:
		j.Portal, j.Draws = true, true
	case err != nil && !slices.Contains(sortOrders, order):
		j.opens("sort", order)
	}
}

// beginCondition reads what follows "if". Only one name, with or without a "!" before
// it, is understood.
func (j *judge) beginCondition() {
	condition := j.argument()
	if condition == "!" {
		condition += j.argument()
	}
	if j.condition != "" || condition == "" || j.argument() != "" {
		j.opens("if")
	}
	j.condition = condition
}

func (j *judge) beginStage() {
	j.Draws, j.hasImage = true, false
	if j.isFirst = !j.covered && !slices.Contains(j.coveredIf, j.condition); !j.isFirst || j.Opening != "" {
		return
	}
	opposite, negated := strings.CutPrefix(j.condition, "!")
	if !negated {
		opposite = "!" + opposite
	}
	j.covered = j.condition == "" || slices.Contains(j.coveredIf, opposite)
	if j.coveredIf = append(j.coveredIf, j.condition); len(j.coveredIf) > mostStages {
		j.opens("if")
	}
}

// mostStages is more than any engine draws of one shader.
const mostStages = 32

// endStage checks that the first stage has an image. Engines drop a stage that has none,
// and the next one then meets the background.
func (j *judge) endStage() {
	if j.isFirst && !j.hasImage {
		j.opens("{ }")
	}
}

// stageWord reads a keyword inside a stage, and its arguments.
func (j *judge) stageWord(keyword string) {
	if count, ok := imageWords[keyword]; ok {
		j.hasImage = true
		j.skip(count)
		return
	}
	switch keyword {
	case "blendfunc", "blend", "stage":
		mode := j.argument()
		if strings.HasPrefix(mode, "gl_") {
			mode += " " + j.argument()
		}
		j.opensIfFirst(mode != "gl_one gl_zero" && mode != "diffusemap", keyword, mode)
	case "alphafunc", "alphatest":
		j.opensIfFirst(true, keyword, j.argument())
	case "depthfunc":
		test := j.argument()
		j.opensIfFirst(test != "lequal", keyword, test)
	case "detail", "surfacesprites": // a setting turns the first off, and the second draws grass in place of the face
		j.opensIfFirst(true, keyword)
		if keyword == "surfacesprites" {
			j.skip(1)
		}
	case "alphagen":
		if j.argument() == "portal" {
			distance, err := strconv.ParseFloat(j.following.text, 32)
			j.fades = err == nil && distance <= PortalFade
		}
	case "portalmap", "mirrormap", "distortion": // qfusion reflects in these, or looks through them
		j.Mirror = true
		j.opens(keyword)
	default:
		j.harmless(keyword, stageWords)
	}
}

func (j *judge) opensIfFirst(shows bool, words ...string) {
	if shows && j.isFirst {
		j.opens(words...)
	}
}

// harmless passes a word that is known to change nothing here, with its arguments. Any
// other word makes the shader see-through.
func (j *judge) harmless(keyword string, known map[string]arity) {
	count, ok := known[keyword]
	switch {
	case ok:
		j.skip(count)
	case slices.ContainsFunc(toolPrefixes, func(prefix string) bool { return strings.HasPrefix(keyword, prefix) }):
		j.skip(restOfLine)
	case strings.Trim(keyword, "0123456789+-.,()") != "": // numbers and brackets are arguments
		j.opens(keyword)
	}
}
