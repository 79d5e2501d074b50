package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/survey"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/matrix"
)

func printMatrix(w io.Writer, s survey.Matrix) {
	p := s.Player
	fmt.Fprintf(w, "Map\t%s (SHA-256 %.12s)\n", say.Printable(s.Map), s.MapSHA256)
	fmt.Fprintf(w, "Compiler\t%s, format version %d\n", say.Printable(s.Compiler), s.FormatVersion)
	printProfile(w, s.Profile, s.ProfileWhy)
	fmt.Fprintf(w, "Options\t--grid %v --beta %gms --max-speed %g --sampling %s --occluders %s\n",
		s.Grid, s.BetaMillis, s.MaxSpeed, say.Printable(s.Sampling), say.Printable(s.Occluders))
	fmt.Fprintf(w, "Hidden\t%s\n", meaningOfHidden(s.Sampling, s.Proven))
	fmt.Fprintf(w, "Player\t%g wide, %g to %g high, eye %g, camera %g, step %g, jump speed %g, gravity %g\n",
		2*p.HalfWidth, p.Bottom, p.Top, p.Eye, s.Camera, p.Step, p.JumpSpeed, p.Gravity)
	fmt.Fprintf(w, "Cells\t%s, %g units apart%s\n", say.Thousands(s.Cells), s.Pitch, floorAndAir(s.Cells, s.FloorCells))
	fmt.Fprintf(w, "May see\t%s (%s of all)\n", say.Count(s.VisiblePairs, "pair"), say.Percent(s.Density))
	fmt.Fprintf(w, "On the floor\t%s of pairs may see each other, and %s do, eye to eye\n", say.Percent(s.FloorDensity), say.Percent(s.EyeDensity))
	fmt.Fprintf(w, "Entities\t%s, %s, %s\n", say.Count(s.Spawns, "spawn point"), say.Count(s.Teleporters, "teleporter"), say.Count(s.Pads, "jump pad"))
	fmt.Fprintf(w, "Size\t%s: visibility %s, eye to eye %s, doors %s, cells and moves %s\n",
		say.Bytes(s.FileBytes), say.Bytes(s.VisibilityBytes), say.Bytes(s.EyeBytes), say.Bytes(s.DoorBytes), say.Bytes(s.GridBytes))

	printList(w, "Doors, by model number", s.Doors, len(s.Doors), func(d survey.Door) string {
		return fmt.Sprintf("%s\tat %s\t%s\thides %s", doorLabel(d.Door), say.Position(d.Min.Add(d.Max).Mul(0.5)),
			doorHabit(d.Door), say.Count(d.HiddenPairs, "pair"))
	})
	printSeeThrough(w, s.SeeThrough, s.SeeThroughWhy)
	printTeams(w, s.Teams)
	printList(w, "Most exposed places", s.MostExposed, listLength, func(e survey.Exposed) string {
		return fmt.Sprintf("%s\tsees %s of the floor", say.Position(e.Origin), say.Percent(e.Sees))
	})
	printList(w, "Longest sight lines", s.LongestLines, listLength, func(l survey.LongLine) string {
		return fmt.Sprintf("%s\tline %s", say.Units(l.Units), l.Line)
	})
	printSpawnPairs(w, "Spawn points that see each other", s.SpawnsInSight)
	printEntities(w, s.Entities)
}

func meaningOfHidden(sampling string, proven bool) string {
	switch {
	case proven:
		return "proven, for players anywhere in their cells"
	case sampling == compile.Centre.String():
		return "sampled by one line between two cells' eyes, so it misses real sightings"
	}
	return "sampled, not proven, so it misses some sightings: compile the map again for a proof"
}

func floorAndAir(cells, floor int) string {
	if cells == floor {
		return ""
	}
	return fmt.Sprintf(": %s on the floor, %s in the air", say.Thousands(floor), say.Thousands(cells-floor))
}

func printProfile(w io.Writer, profile, why string) {
	if profile != "" {
		fmt.Fprintf(w, "Profile\t%s, as %s\n", say.Printable(profile), say.Printable(why))
	}
}

func printSeeThrough(w io.Writer, materials []string, why map[string]string) {
	printList(w, "See-through materials", materials, len(materials), func(name string) string {
		return strings.TrimSuffix(say.Printable(name)+"\t"+say.Printable(why[name]), "\t")
	})
}

func doorHabit(d matrix.Door) string {
	var habit strings.Builder
	if d.StartsOpen {
		habit.WriteString("starts open, ")
	}
	if d.OpensOnApproach {
		habit.WriteString("moves on approach")
	} else {
		habit.WriteString("moves when triggered")
	}
	return fmt.Sprintf("%s in %.2g s", &habit, d.SecondsToOpen)
}

func printTeams(w io.Writer, teams []survey.Team) {
	if len(teams) == 0 {
		return
	}
	row := func(label string, value func(survey.Team) string) {
		fmt.Fprint(w, label)
		for _, team := range teams {
			fmt.Fprint(w, "\t", value(team))
		}
		fmt.Fprintln(w)
	}
	seconds := func(s float64) string { return fmt.Sprintf("%.1f s", s) }
	row("\nTeams", func(t survey.Team) string { return say.Printable(t.Team) })
	row("  spawn points", func(t survey.Team) string { return say.Thousands(t.Spawns) })
	row("  of those, seen from an enemy's", func(t survey.Team) string { return say.Thousands(t.SpawnsSeen) })
	row("  their mean exposure", func(t survey.Team) string { return say.Percent(t.SpawnExposure) })
	row("  exposure of the flag or objective", func(t survey.Team) string { return orNone(t.FlagExposure, say.Percent) })
	row("  from a spawn to the enemy's", func(t survey.Team) string { return orNone(t.SecondsToEnemyFlag, seconds) })
	row("  cells that it reaches first", func(t survey.Team) string { return say.Thousands(t.SideCells) })
	row("  their mean exposure", func(t survey.Team) string { return say.Percent(t.SideExposure) })
	row("  items among them", func(t survey.Team) string { return say.Thousands(t.SideItems) })
}

func orNone(value *float64, format func(float64) string) string {
	if value == nil {
		return "none"
	}
	return format(*value)
}

// printEntities gives each kind a list, with the most exposed first.
func printEntities(w io.Writer, entities []survey.Entity) {
	entities = slices.Clone(entities)
	exposure := func(e survey.Entity) float64 { return *cmp.Or(e.Exposure, new(-1.0)) }
	slices.SortStableFunc(entities, func(a, b survey.Entity) int { return cmp.Compare(exposure(b), exposure(a)) })
	for _, list := range []struct {
		kind  matrix.EntityKind
		title string
	}{{matrix.Flag, "Flags"}, {matrix.Objective, "Objectives"}, {matrix.Spawn, "Spawn points"}, {matrix.Item, "Items"}} {
		ofKind := slices.DeleteFunc(slices.Clone(entities), func(e survey.Entity) bool { return e.Kind != list.kind })
		printList(w, list.title+", most exposed first", ofKind, len(ofKind), func(e survey.Entity) string {
			seen := "where no player can stand"
			if e.Exposure != nil {
				seen = "seen from " + say.Percent(*e.Exposure) + " of the floor"
			}
			return fmt.Sprintf("%s\tat %s\t%s", say.Printable(e.Class), say.Position(e.Origin), seen)
		})
	}
}

func printSpawnPairs(w io.Writer, title string, pairs []survey.SpawnPair) {
	printList(w, title, pairs, listLength, func(pair survey.SpawnPair) string {
		origins := pair.Origins()
		text := fmt.Sprintf("%s\tand %s\t%s apart\tline %s", say.Position(origins[0]), say.Position(origins[1]), say.Units(pair.Distance()), pair.Line)
		if pair.Enemies() {
			text += fmt.Sprintf("\t%s and %s", say.Printable(pair.A.Team), say.Printable(pair.B.Team))
		}
		return text
	})
}
