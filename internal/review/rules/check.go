package rules

import (
	"context"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/raycast"
)

// Report is how one map fares under the rules.
type Report struct {
	Pairs int `json:"pairs"` // of entities that were traced
	// Breaches are in the order of the rules. Within a rule, those that the baseline lacks
	// come first, and then the worst.
	Breaches []Breach `json:"breaches"`
	Warnings []string `json:"warnings,omitempty"`

	Coverage []Coverage `json:"-"` // for each rule
	// Survey measures the map, and Walls is what stops sight in it. They are for pictures.
	Survey func() (*survey.Survey, error) `json:"-"`
	Walls  raycast.Geometry               `json:"-"`
}

// Coverage is what a rule finds to measure in a map.
type Coverage struct {
	Applies bool     // the map has something for it to measure
	Matched []string // its places that name anything
}

// Breach is one way in which a map breaks a rule.
type Breach struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Status   Status   `json:"status"`
	Text     string   `json:"text"` // a sentence that says what is wrong

	At    mgl32.Vec3 `json:"at"` // where to look
	From  *Entity    `json:"from,omitempty"`
	To    *Entity    `json:"to,omitempty"`
	Value *float64   `json:"value,omitempty"` // that was measured, in the unit of the rule's limits

	Line *survey.Line `json:"-"` // a clear line that shows it, if it is about sight
	// Segment is the same line as x1, y1, z1, x2, y2, z2, which is how los reads it.
	Segment  []float32 `json:"line,omitempty"`
	Distance float32   `json:"distance,omitempty"`
}

// Entity is what a breach is about.
type Entity struct {
	Class  string     `json:"class"`  // "point" for a point
	Origin mgl32.Vec3 `json:"origin"` // as the editor shows it; the middle, for a brush entity
}

// Status sets a breach against the baseline.
type Status string

// The statuses. Without a baseline, every breach is new.
const (
	New   Status = "new"
	Worse Status = "worse"
	Known Status = "known"
)

// Fails reports whether the breach fails the check.
func (b Breach) Fails() bool { return b.Severity == Error && b.Status != Known }

func (b *Breach) setLine(l survey.Line) { b.Line, b.Segment = &l, slices.Concat(l.From[:], l.To[:]) }

// Check measures a map by each of the rules that is for it, or by [Defaults] if the list is
// empty. Every door is open. If there is a baseline, which is an earlier version of the
// map, each breach is looked for in that too.
func Check(ctx context.Context, m Map, list []Rule, baseline *Map) (Report, error) {
	l, err := newLevel(ctx, m)
	if err != nil {
		return Report{}, err
	}
	if len(list) == 0 {
		list = Defaults()
	}
	r := Report{Breaches: []Breach{}, Warnings: slices.Clone(l.warnings), Coverage: make([]Coverage, len(list)), Survey: l.survey, Walls: l.walls}
	old := sync.OnceValues(func() (*level, error) { return newLevel(ctx, *baseline) })
	for i := range list {
		if !list[i].IsFor(l.source.Map.Name) {
			continue
		}
		now, err := measure(ctx, &list[i], l, nil)
		if err != nil {
			return r, err
		}
		switch {
		case baseline == nil || len(now.findings) == 0:
		case isUnchanged(l.source, *baseline): // as most maps are, in a pull request
			now.compareWith(now)
		default:
			if err := now.compareWithLevel(ctx, old); err != nil {
				now.warn("its breaches count as new, since the baseline could not be measured: %v", err)
			}
		}
		r.Pairs, r.Breaches, r.Coverage[i] = r.Pairs+now.traced, append(r.Breaches, now.breaches()...), now.Coverage
		for _, note := range now.notes {
			if !slices.Contains(r.Warnings, note) && len(r.Warnings) < maxWarnings {
				r.Warnings = append(r.Warnings, note)
			}
		}
	}
	return r, ctx.Err()
}

// maxWarnings keeps a rule for all entities from listing every light that is out of reach.
const maxWarnings = 20

// isUnchanged reports whether two maps have the same bytes, scripts and options.
func isUnchanged(a, b Map) bool {
	return compile.Digest(a.Map.Fingerprint(), a.Options) == compile.Digest(b.Map.Fingerprint(), b.Options)
}

// tolerances is how much further past its limit a breach must be to count as worse. An edit
// elsewhere adds a few cells, or moves their eyes, and that shifts every figure a little.
var tolerances = map[Measure]float64{Sight: 64, SightLine: 64, Exposure: 0.01, TeamGap: 0.01, TravelTime: 0.25}

func (m *measuring) compareWithLevel(ctx context.Context, old func() (*level, error)) error {
	l, err := old()
	if err != nil {
		return err
	}
	before, err := measure(ctx, m.Rule, l, m)
	if err == nil {
		m.compareWith(before)
	}
	return err
}

// compareWith gives a status to each finding that an earlier version of the map has too.
// An entity that has moved is still the same entity.
func (m *measuring) compareWith(before *measuring) {
	excess := map[subject]float64{}
	for _, f := range before.findings {
		excess[f.unordered()] = f.excess
	}
	oldOf := versions.MatchEntities(before.entitiesOfTargets(), m.entitiesOfTargets()).OldOf
	for i := range m.findings {
		f := &m.findings[i]
		was, isNew := f.subject, false
		for _, target := range [...]*int{&was.from, &was.to} {
			if *target != none {
				*target = oldOf[*target]
				isNew = isNew || *target == versions.None
			}
		}
		if m.Measure == SightLine && f.from == none && before != m {
			was.cell = before.floor.CellLike(m.floor, f.cell)
		}
		if old, found := excess[was.unordered()]; found && !isNew {
			if f.Status = Known; f.excess > old+f.leeway {
				f.Status = Worse
			}
		}
	}
}

// unordered is the same whichever of a pair sees the other.
func (s subject) unordered() subject {
	s.from, s.to = max(s.from, s.to), min(s.from, s.to)
	return s
}

func (m *measuring) entitiesOfTargets() []entity.Entity {
	entities := make([]entity.Entity, len(m.targets))
	for i, t := range m.targets {
		entities[i] = t.Entity
	}
	return entities
}

// breaches puts the known findings last. Of the sight lines that run along one corridor,
// it keeps only the first.
func (m *measuring) breaches() (list []Breach) {
	for _, known := range [...]bool{false, true} {
		for _, f := range m.findings {
			repeats := func(b Breach) bool { return f.Line.RunsAlong(*b.Line) }
			if f.Status == Known == known && (m.Measure != SightLine || f.from != none || !slices.ContainsFunc(list, repeats)) {
				list = append(list, f.Breach)
			}
		}
	}
	return list
}
