package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/diff"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// The words that diff's plain text and its Markdown share.
const (
	placesTitle   = "Places, most changed first"
	entitiesTitle = "Entities that changed"
	inSightTitle  = "Spawn points that now see each other"
	hiddenTitle   = "Spawn points that no longer see each other"
)

func printDiffs(w io.Writer, report diffReport) {
	for _, m := range report.Maps {
		if m.Status == mapUnchanged {
			continue
		}
		fmt.Fprintf(w, "== %s: %s\n", say.Printable(m.Map), strings.TrimSuffix(string(m.Status)+", "+m.Note, ", "))
		if m.Result != nil {
			printDiff(w, m.Result)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, report.summary())
}

func (r diffReport) summary() string {
	if !r.Different {
		return fmt.Sprintf("No difference in %s.", say.Count(len(r.Maps), "map"))
	}
	n := map[mapStatus]int{}
	for _, m := range r.Maps {
		n[m.Status]++
	}
	return fmt.Sprintf("%s changed, %d added, %d removed, %d the same.", say.Count(n[mapChanged], "map"), n[mapAdded], n[mapRemoved], n[mapUnchanged])
}

func printDiff(w io.Writer, r *diff.Result) {
	if !r.Different {
		fmt.Fprintf(w, "No difference in %s.\n", say.Count(r.CellsMatched, "cell"))
		return
	}
	fmt.Fprint(w, reassurance(r))
	for _, fact := range diffFacts(r) {
		fmt.Fprintf(w, "%s\t%s\n", fact[0], say.Printable(fact[1]))
	}
	printList(w, placesTitle, r.Places, listLength, func(p diff.Place) string { return say.Position(p.Origin) + "\t" + describePlace(p) })
	printList(w, entitiesTitle, r.Entities, listLength, func(c diff.EntityChange) string { return describeEntityChange(c, say.Printable) })
	printSpawnPairs(w, inSightTitle, r.SpawnsNowInSight)
	printSpawnPairs(w, hiddenTitle, r.SpawnsNowHidden)
}

// reassurance returns a line for an edit that left sight alone, and otherwise "".
func reassurance(r *diff.Result) string {
	switch {
	case r.SightChanged || r.CellsAdded+r.CellsRemoved > 0:
		return ""
	case r.DoorsChanged:
		return "The doors changed, but no sight line did while they are open.\n"
	}
	return "No change in sight.\n"
}

// diffFacts returns a label and a text for each total that is worth a line.
func diffFacts(r *diff.Result) (facts [][2]string) {
	add := func(isNews bool, label, format string, a, b int64) {
		if isNews && a+b > 0 {
			facts = append(facts, [2]string{label, fmt.Sprintf(format, say.Thousands(a), say.Thousands(b))})
		}
	}
	for _, setting := range r.Settings {
		facts = append(facts, [2]string{"Changed", setting})
	}
	if r.Counts != (diff.Counts{}) {
		facts = append(facts, [2]string{"Cells", fmt.Sprintf("%s added, %s removed, %s in both", say.Thousands(r.CellsAdded), say.Thousands(r.CellsRemoved), say.Thousands(r.CellsMatched))})
	}
	s := r.Server
	add(true, "Sight lines", "%s opened, %s closed", r.LinesOpened, r.LinesClosed)
	add(true, "Moves", "%s added, %s removed", r.MovesAdded, r.MovesRemoved)
	add(true, "Air cells", "%s added, %s removed", int64(s.AirCellsAdded), int64(s.AirCellsRemoved))
	add(s.PairsGained != r.LinesOpened || s.PairsLost != r.LinesClosed, "May see, for servers", "%s pairs gained, %s lost", s.PairsGained, s.PairsLost)
	add(s.PairsGainedDoorsClosed != s.PairsGained || s.PairsLostDoorsClosed != s.PairsLost,
		"With doors closed", "%s pairs gained, %s lost", s.PairsGainedDoorsClosed, s.PairsLostDoorsClosed)
	return facts
}

func describePlace(p diff.Place) string {
	var changes []string
	for _, change := range []struct {
		n          int64
		noun, verb string
	}{
		{int64(p.CellsAdded), "cell", "added"}, {int64(p.CellsRemoved), "cell", "removed"},
		{p.LinesOpened, "line", "opened"}, {p.LinesClosed, "line", "closed"},
		{p.MovesAdded, "move", "added"}, {p.MovesRemoved, "move", "removed"},
	} {
		if change.n > 0 {
			changes = append(changes, say.Count(change.n, change.noun)+" "+change.verb)
		}
	}
	return strings.Join(changes, ", ")
}

// describeEntityChange passes each piece of text from the map through quote.
func describeEntityChange(c diff.EntityChange, quote func(string) string) string {
	switch c.Change {
	case diff.Moved:
		return fmt.Sprintf("%s moved %s, from %s to %s", quote(className(*c.New)), say.Units(c.Distance), say.Position(c.Old.Origin), say.Position(c.New.Origin))
	case diff.Reclassed:
		was, is := className(*c.Old), className(*c.New)
		if was == is {
			was, is = was+" for "+cmp.Or(c.Old.Team, "anyone"), is+" for "+cmp.Or(c.New.Team, "anyone")
		}
		return fmt.Sprintf("%s at %s changed class to %s", quote(was), say.Position(c.Old.Origin), quote(is))
	}
	e := cmp.Or(c.New, c.Old)
	return fmt.Sprintf("%s %s at %s", quote(className(*e)), c.Change, say.Position(e.Origin))
}

// className returns an entity's class. Older files kept only spawn points, without
// classes.
func className(e matrix.Entity) string { return cmp.Or(e.Class, "spawn point") }
