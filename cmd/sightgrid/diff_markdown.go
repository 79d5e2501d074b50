package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/diff"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/survey"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
)

// markdownPlaces is how many places are listed, and numbered in a picture.
const markdownPlaces = 5

// diffMarkdown writes a heading for each map that differs, and under it what a
// reviewer should look at first.
func diffMarkdown(report diffReport) string {
	w := new(strings.Builder)
	fmt.Fprintln(w, report.summary())
	for _, m := range report.Maps {
		if m.Status == mapUnchanged {
			continue
		}
		fmt.Fprintf(w, "\n## %s: %s\n", codeSpan(m.Map), m.Status)
		if m.Note != "" {
			fmt.Fprintf(w, "\n%s.\n", strings.ToUpper(m.Note[:1])+m.Note[1:])
		}
		if m.Result != nil {
			markdownOfMap(w, m)
		}
	}
	return w.String()
}

func markdownOfMap(w *strings.Builder, m mapDiff) {
	if line := reassurance(m.Result); line != "" {
		fmt.Fprint(w, "\n", line)
	}
	if facts := diffFacts(m.Result); len(facts) > 0 {
		fmt.Fprintln(w)
		for i, fact := range facts {
			if i < len(m.Settings) { // these hold the user's own words
				fact[1] = codeSpan(fact[1])
			}
			fmt.Fprintf(w, "- %s: %s\n", fact[0], fact[1])
		}
	}
	pair := func(p survey.SpawnPair) string {
		origins := p.Origins()
		return fmt.Sprintf("- %s at %s and %s at %s, %s apart: line `%s`", codeSpan(className(p.A)), say.Position(origins[0]),
			codeSpan(className(p.B)), say.Position(origins[1]), say.Units(p.Distance()), p.Line)
	}
	markdownList(w, inSightTitle, m.SpawnsNowInSight, listLength, pair)
	markdownList(w, hiddenTitle, m.SpawnsNowHidden, listLength, pair)
	markdownList(w, entitiesTitle, m.Entities, listLength, func(c diff.EntityChange) string { return "- " + describeEntityChange(c, codeSpan) })
	markdownList(w, placesTitle, m.Places, markdownPlaces, func(p diff.Place) string {
		text := fmt.Sprintf("1. At %s: %s", say.Position(p.Origin), describePlace(p)) // Markdown does the counting
		if p.Example != nil {
			text += fmt.Sprintf(", such as the line `%s`", p.Example.Line)
		}
		return text
	})
	if m.Picture != "" {
		link := url.URL{Path: filepath.ToSlash(m.Picture)}
		fmt.Fprintf(w, "\n![What changed, from above](%s)\n", link.EscapedPath())
	}
}

func markdownList[T any](w *strings.Builder, title string, items []T, limit int, describe func(T) string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(w, "\n**%s** (%s)\n\n", title, say.Thousands(len(items)))
	for _, item := range items[:min(len(items), limit)] {
		fmt.Fprintln(w, describe(item))
	}
	if len(items) > limit {
		fmt.Fprintf(w, "\nAnd %s more.\n", say.Thousands(len(items)-limit))
	}
}

// codeSpan keeps text from a map from becoming a link, a tag or an @mention. By
// CommonMark's rules only a run of backticks as long as the opening one ends a span.
func codeSpan(text string) string {
	text, fence := say.Printable(fmt.Sprintf("%.200s", text)), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
