package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/doors"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// printMatrix prints an overview that fits a terminal of 24 lines, or else all.
func printMatrix(w io.Writer, s survey.Report, all bool) {
	fmt.Fprintf(w, "Map\t%s (SHA-256 %.12s)\n", say.Printable(s.Map), s.MapSHA256)
	printProfile(w, s.Profile, s.ProfileWhy)
	fmt.Fprintf(w, "Hidden\t%s\n", cmp.Or(s.WhyUnproven, "proven, for players anywhere in their cells"))
	fmt.Fprintf(w, "Cells\t%s, %g units apart%s\n", say.Thousands(s.Cells), s.Pitch, floorAndAir(s.Cells, s.FloorCells))
	fmt.Fprintf(w, "On the floor\t%s of pairs may see each other, and %s do, eye to eye\n", say.Percent(s.FloorDensity), say.Percent(s.EyeDensity))
	fmt.Fprintf(w, "Entities\t%s, %s, %s, %s\n", say.Count(s.Spawns, "spawn point"), say.Count(s.Teleporters, "teleporter"),
		say.Count(s.Pads, "jump pad"), say.Count(len(s.Doors), "door"))
	if all {
		printDetails(w, s)
		return
	}
	printHighlights(w, s)
	printTeams(w, s.Teams, false)
	fmt.Fprintln(w, "Give --all for the options, sizes, doors, materials and every entity.")
}

// printHighlights gives one line to each of the lists that --all prints.
func printHighlights(w io.Writer, s survey.Report) {
	if len(s.SeeThrough) > 0 {
		fmt.Fprintf(w, "See-through\t%s%s\n", say.Printable(s.SeeThrough[0]), andMore(len(s.SeeThrough)-1))
	}
	for _, kind := range []entity.Kind{entity.Spawn, entity.Item} {
		if list := byExposure(s.Entities, kind); len(list) > 0 && list[0].Exposure != nil {
			fmt.Fprintf(w, "Most exposed %s\t%s, seen from %s\n", kind, survey.Label(list[0].Entity), say.Percent(*list[0].Exposure))
		}
	}
	if stranded := slices.DeleteFunc(slices.Clone(s.Entities), func(e survey.Entity) bool { return !e.IsStranded() }); len(stranded) > 0 {
		fmt.Fprintf(w, "Without a floor\t%s%s\n", survey.Label(stranded[0].Entity), andMore(len(stranded)-1))
	}
	if len(s.LongestLines) > 0 {
		fmt.Fprintf(w, "Longest sight line\t%s: line %s\n", say.Units(s.LongestLines[0].Units), s.LongestLines[0].Line)
	}
	if pairs := s.SpawnsInSight; len(pairs) > 0 {
		fmt.Fprintf(w, "Spawns in sight\t%s, such as the line %s\n", say.Count(s.SpawnPairs, "pair"), pairs[0].Line)
	} else {
		fmt.Fprintln(w, "Spawns in sight\tnone")
	}
	if trips := slowestFirst(s.ToWeapons); len(trips) > 0 {
		fmt.Fprintf(w, "Spawn to weapon\t%s to %s; slowest from the spawn point at %s\n", say.Seconds(trips[len(trips)-1].Seconds), say.Seconds(trips[0].Seconds), say.Position(trips[0].From.Origin))
	}
}

func printDetails(w io.Writer, s survey.Report) {
	p := s.Player
	fmt.Fprintf(w, "Compiler\t%s, format version %d\n", say.Printable(s.Compiler), s.FormatVersion)
	fmt.Fprintf(w, "Options\t--grid %v --beta %gms --max-speed %g --sampling %s --occluders %s\n",
		s.Grid, s.BetaMillis, s.MaxSpeed, say.Printable(s.Sampling), say.Printable(s.Occluders))
	fmt.Fprintf(w, "Player\t%g wide, %g to %g high, eye %g, camera %g, step %g, jump speed %g, gravity %g\n",
		2*p.HalfWidth, p.Bottom, p.Top, p.Eye, s.Camera, p.Step, p.JumpSpeed, p.Gravity)
	fmt.Fprintf(w, "May see\t%s (%s of all)\n", say.Count(s.VisiblePairs, "pair"), say.Percent(s.Density))
	fmt.Fprintf(w, "Size\t%s: visibility %s, eye to eye %s, doors %s, cells and moves %s, scenery %s\n",
		say.Bytes(s.FileBytes), say.Bytes(s.VisibilityBytes), say.Bytes(s.EyeBytes), say.Bytes(s.DoorBytes), say.Bytes(s.GridBytes), say.Bytes(s.SceneryBytes))

	printList(w, "Doors, by model number", s.Doors, len(s.Doors), func(d survey.Door) string {
		return fmt.Sprintf("%s\tat %s\t%s\thides %s", doors.Label(d.Door), say.Position(d.Min.Add(d.Max).Mul(0.5)),
			doorHabit(d.Door), say.Count(d.HiddenPairs, "pair"))
	})
	printSeeThrough(w, s.SeeThrough, s.SeeThroughWhy, true)
	printTeams(w, s.Teams, true)
	printList(w, "Most exposed places", s.MostExposed, listLength, func(e survey.Exposed) string {
		return fmt.Sprintf("%s\tseen from %s of the floor", say.Position(e.Origin), say.Percent(e.Sees))
	})
	printList(w, "Longest sight lines", s.LongestLines, listLength, func(l survey.LongLine) string {
		return fmt.Sprintf("%s\tline %s", say.Units(l.Units), l.Line)
	})
	printList(w, "Spawn points that see each other", s.SpawnsInSight, listLength, func(pair survey.SpawnPair) string {
		return fmt.Sprintf("%s\tand %s\t%s apart\tline %s", survey.Label(pair.A), survey.Label(pair.B), say.Units(pair.Distance()), pair.Line)
	})
	printList(w, "From each spawn point to its nearest weapon", slowestFirst(s.ToWeapons), len(s.ToWeapons), func(t survey.Trip) string {
		return fmt.Sprintf("%s\t%s\tto %s", say.Seconds(t.Seconds), survey.Label(t.From), survey.Label(t.To))
	})
	printList(w, "To each weapon, powerup and flag, from the nearest spawn point", s.Races, len(s.Races), func(r survey.Race) string {
		var times []string
		for _, team := range r.Teams() {
			times = append(times, say.Printable(team)+" "+say.Seconds(r.Seconds[team]))
		}
		return survey.Label(r.To) + "\t" + cmp.Or(strings.Join(times, ", "), "only by a rocket jump")
	})
	printEntities(w, s.Entities)
}

func slowestFirst(trips []survey.Trip) []survey.Trip {
	return slices.SortedStableFunc(slices.Values(trips), func(a, b survey.Trip) int { return cmp.Compare(b.Seconds, a.Seconds) })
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

func printSeeThrough(w io.Writer, materials []string, why map[string]string, all bool) {
	limit := listLength
	if all {
		limit = len(materials)
	}
	printList(w, "See-through materials", materials, limit, func(name string) string {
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

// printTeams gives the times to all the weapons and powerups, or only to the one in which the teams differ most.
func printTeams(w io.Writer, teams []survey.Team, all bool) {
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
	row("\nTeam", func(t survey.Team) string { return say.Printable(t.Team) })
	row("  spawn points in an enemy's sight", func(t survey.Team) string { return fmt.Sprintf("%d of %d", t.SpawnsSeen, t.Spawns) })
	figures := survey.FiguresOf(teams)
	if first := slices.IndexFunc(figures, func(f survey.Figure) bool { return f.IsPrize }); first >= 0 && !all {
		widest := slices.MaxFunc(figures[first:], func(a, b survey.Figure) int { return cmp.Compare(a.Difference(teams), b.Difference(teams)) })
		figures = append(figures[:first], widest)
	}
	for _, figure := range figures {
		row("  "+figure.Name, figure.Text)
	}
	row("  size of its side", func(t survey.Team) string { return say.Count(t.SideCells, "cell") })
	row("  items on its side", func(t survey.Team) string { return say.Thousands(t.SideItems) })
}

// byExposure returns the entities of one kind, with the most exposed first.
func byExposure(entities []survey.Entity, kind entity.Kind) []survey.Entity {
	entities = slices.DeleteFunc(slices.Clone(entities), func(e survey.Entity) bool { return e.Kind != kind })
	exposure := func(e survey.Entity) float64 { return *cmp.Or(e.Exposure, new(-1.0)) }
	slices.SortStableFunc(entities, func(a, b survey.Entity) int { return cmp.Compare(exposure(b), exposure(a)) })
	return entities
}

func printEntities(w io.Writer, entities []survey.Entity) {
	for _, list := range []struct {
		kind  entity.Kind
		title string
	}{{entity.Flag, "Flags"}, {entity.Objective, "Objectives"}, {entity.Spawn, "Spawn points"}, {entity.Item, "Items"}} {
		ofKind := byExposure(entities, list.kind)
		printList(w, list.title+", most exposed first", ofKind, len(ofKind), func(e survey.Entity) string {
			seen := "where no player can stand"
			if e.Exposure != nil {
				seen = "seen from " + say.Percent(*e.Exposure) + " of the floor"
			} else if e.Suspended {
				seen = "in the air"
			}
			return fmt.Sprintf("%s\tat %s\t%s", say.Printable(e.Class), say.Position(e.Origin), seen)
		})
	}
}
