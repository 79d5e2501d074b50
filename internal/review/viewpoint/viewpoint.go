// Package viewpoint reads the ways in which a person names a place on a map.
package viewpoint

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Usage describes a Viewpoint in a flag's help.
const Usage = "show what a player sees from a `PLACE`: an origin X,Y,Z, a line that the game's viewpos printed, " +
	"or an entity's class or name (* matches any text, and CLASS#2 is the second alone)"

// Viewpoint is a point, or the entities that a pattern matches. It is the value of a flag,
// or one of the places in a rule. The zero value is not set.
type Viewpoint struct {
	text  string
	point mgl32.Vec3
	isEye bool
	class string // a pattern, in lower case; "" for a point
	nth   int    // of the entities that match, from 1; 0 for all
}

var errForm = errors.New(`want three numbers such as 128,-64,24, a viewpos line such as "(128 -64 50) : 90", or a class such as team_CTF_redflag`)

// Set reads a viewpoint.
func (v *Viewpoint) Set(text string) (err error) {
	*v = Viewpoint{text: strings.TrimSpace(text)}
	// The games print the eye in brackets, then angles. Some put the map's name first.
	_, bracketed, _ := strings.Cut(v.text, "(")
	eye, _, isViewpos := strings.Cut(bracketed, ")")
	switch {
	case isViewpos:
		v.isEye = true
		v.point, err = parsePoint(eye)
	case v.text != "" && !strings.ContainsAny(v.text, ", \t"):
		err = v.setClass(strings.ToLower(v.text))
	default:
		v.point, err = parsePoint(v.text)
	}
	return err
}

func (v *Viewpoint) setClass(text string) (err error) {
	class, number, numbered := strings.Cut(text, "#")
	if numbered {
		v.nth, _ = strconv.Atoi(number)
	}
	if _, err := path.Match(class, ""); err != nil || numbered && v.nth < 1 || class == "" {
		return errForm
	}
	v.class = class
	return nil
}

func parsePoint(text string) (p mgl32.Vec3, err error) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(fields) != len(p) {
		return p, errForm
	}
	for i, field := range fields {
		f, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
			return p, errForm
		}
		p[i] = float32(f)
	}
	return p, nil
}

// String returns the viewpoint as it was given.
func (v *Viewpoint) String() string { return v.text }

// Type names the value in a flag's help.
func (v *Viewpoint) Type() string { return "PLACE" }

// IsSet reports whether a viewpoint was given.
func (v *Viewpoint) IsSet() bool { return v.text != "" }

// Point returns the origin of a player at the viewpoint, if it is a point.
func (v *Viewpoint) Point(player grid.Player) (origin mgl32.Vec3, isPoint bool) {
	if v.isEye {
		return v.point.Sub(mgl32.Vec3{0, 0, player.Eye}), true
	}
	return v.point, v.class == ""
}

// Pick returns the indices of the entities that the viewpoint names. It tries their
// classes and their kinds, such as "spawn". If none of those matches, it tries their names.
func (v *Viewpoint) Pick(entities []entity.Entity) []int {
	picked := v.matching(entities)
	switch {
	case v.nth > len(picked):
		return nil
	case v.nth > 0:
		return picked[v.nth-1 : v.nth]
	}
	return picked
}

func (v *Viewpoint) matching(entities []entity.Entity) []int {
	if v.class == "" {
		return nil
	}
	matches := func(text string) bool { matched, _ := path.Match(v.class, strings.ToLower(text)); return matched }
	var byClass, byName []int
	for i, e := range entities {
		if matches(e.Class) || v.class == string(e.Kind) {
			byClass = append(byClass, i)
		} else if e.Name != "" && matches(e.Name) {
			byName = append(byName, i)
		}
	}
	if len(byClass) == 0 {
		return byName
	}
	return byClass
}

// Places returns the entities that the viewpoint names, or for a point one that has only
// an origin. There is at least one.
func (v *Viewpoint) Places(m *matrix.Matrix) (places []entity.Entity, _ error) {
	if origin, isPoint := v.Point(m.Grid.Player); isPoint {
		return []entity.Entity{{Origin: origin}}, nil
	}
	for _, i := range v.Pick(m.Entities) {
		places = append(places, m.Entities[i])
	}
	switch matches := len(v.matching(m.Entities)); {
	case len(places) > 0:
		return places, nil
	case len(m.Entities) == 0:
		return nil, errors.New("the file is from before entities were kept: compile it again, or give X,Y,Z")
	case matches > 0:
		return nil, fmt.Errorf("there is no %s: the map has %d of that class", v.text, matches)
	}
	var classes []string
	for _, e := range m.Entities {
		classes = append(classes, e.Class)
	}
	slices.Sort(classes)
	return nil, fmt.Errorf("no entity matches %q: the map has %.1000s", v.text, strings.Join(slices.Compact(classes), ", "))
}
