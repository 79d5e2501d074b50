package viewer

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// findings is what info and check say of the map, for the page to list and draw.
type findings struct {
	Checked  string    `json:"checked"` // how the rules fared, or why they were not checked
	Breaches []finding `json:"breaches"`
	Lines    []finding `json:"lines"`
}

// finding is a breach of a rule, or a line that the report speaks of.
type finding struct {
	Group string `json:"group"` // the list that it is in
	Name  string `json:"name"`  // its label on the map
	Text  string `json:"text"`

	At   mgl32.Vec3   `json:"at"`
	Line []mgl32.Vec3 `json:"line"` // the two ends of a clear line, or nil
	// Cells are those at the line's ends, or else the one at At. Each may be survey.NoCell.
	Cells []grid.CellID `json:"cells"`
}

// findingsOf returns the report's lines. The rules need the map: see [Page.AddBreaches].
func findingsOf(s *survey.Survey) findings {
	f := findings{"The rules need the map: give view --against MAP.", []finding{}, []finding{}}
	longest := len(s.Longest())
	for i, line := range s.Lines() {
		found := finding{Group: "The longest", Name: fmt.Sprint("Long line ", i+1), Text: line.Name}
		if i >= longest {
			found = finding{Group: "Between spawn points", Name: "Spawn points in sight", Text: line.Name + ", " + say.Units(line.Length()) + " away"}
		}
		found.setLine(s.Matrix.Grid, line.Line)
		f.Lines = append(f.Lines, found)
	}
	return f
}

func (f *finding) setLine(g *grid.Grid, line survey.Line) {
	toOrigin := mgl32.Vec3{2: -g.Player.Eye}
	f.At, f.Line = line.From, []mgl32.Vec3{line.From, line.To}
	f.Cells = []grid.CellID{cellNear(g, line.From.Add(toOrigin)), cellNear(g, line.To.Add(toOrigin))}
}

func cellNear(g *grid.Grid, origin mgl32.Vec3) grid.CellID {
	if cell, found := g.NearestEye(origin); found {
		return cell
	}
	return survey.NoCell
}

// AddBreaches checks the page's map as the check command does: by a list of rules or, if
// that is empty, by the default ones. It returns the check's warnings.
func (p *Page) AddBreaches(ctx context.Context, source *Map, list []rules.Rule) (warnings []string, err error) {
	m := p.survey.Matrix
	options, err := compile.OptionsOf(m)
	if err != nil {
		return nil, err
	}
	report, err := rules.Check(ctx, rules.Map{Map: source.Occluders.Map, Options: options, Matrix: m}, list, nil)
	if err != nil {
		return nil, err
	}
	cellsOfEntities := map[mgl32.Vec3]grid.CellID{}
	for _, e := range p.survey.Entities {
		cellsOfEntities[e.Origin] = e.Cell
	}
	f := &p.model.Findings
	for _, b := range report.Breaches {
		found := finding{Group: b.Rule, Name: b.Rule, Text: b.Text, At: b.At, Cells: []grid.CellID{cellNear(m.Grid, b.At)}}
		if b.Severity == rules.Warning {
			found.Group = "Warning: " + b.Rule
		}
		if b.Line != nil {
			found.setLine(m.Grid, *b.Line)
		}
		// An entity keeps the cell that gave the rule its figure.
		if b.From != nil {
			if cell, listed := cellsOfEntities[b.From.Origin]; listed {
				found.Cells[0] = cell
			}
		}
		f.Breaches = append(f.Breaches, found)
	}
	which := "the project's rules"
	if len(list) == 0 {
		which = "the default rules"
	}
	f.Checked = "Checked by " + which + ". None is broken."
	if len(f.Breaches) > 0 {
		f.Checked = "Checked by " + which + ". These are broken:"
	}
	return report.Warnings, nil
}
