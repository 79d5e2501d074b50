package main

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/compare"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/internal/say"
)

func printDiffs(w io.Writer, r compare.Report) {
	for _, m := range r.Maps {
		if m.Status == compare.MapUnchanged {
			continue
		}
		fmt.Fprintf(w, "== %s: %s\n", say.Printable(m.Map), describeStatus(m, say.Printable))
		if m.Result != nil {
			printDiff(w, m.Result)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, summariseDiff(r))
}

func printDiff(w io.Writer, r *diff.Result) {
	if !r.Different {
		fmt.Fprintf(w, "No difference in %s.\n", say.Count(r.CellsMatched, "cell"))
		return
	}
	for _, topic := range r.Topics() {
		for i, line := range topic.Lines[:min(len(topic.Lines), listLength)] {
			if i > 0 {
				topic.Label = ""
			}
			fmt.Fprintf(w, "%s\t%s\n", topic.Label, say.Printable(line))
		}
		if more := len(topic.Lines) - listLength; more > 0 {
			fmt.Fprintf(w, "\tand %s more: see --json\n", say.Thousands(more))
		}
	}
}

// printDiffMarkdown writes a heading for each map that differs, and under it what a
// reviewer should look at first.
func printDiffMarkdown(w io.Writer, r compare.Report) {
	fmt.Fprintln(w, summariseDiff(r))
	for _, m := range r.Maps {
		if m.Status == compare.MapUnchanged {
			continue
		}
		fmt.Fprintf(w, "## %s: %s\n", say.Code(m.Map), describeStatus(m, say.Code))
		if m.Result == nil {
			continue
		}
		for _, topic := range m.Topics() {
			shown := topic.Lines[:min(len(topic.Lines), topic.Brief)]
			for i, line := range shown {
				if line = say.Markdown(line); i == len(shown)-1 {
					line += andMore(len(topic.Lines) - len(shown))
				}
				fmt.Fprintf(w, "- **%s:** %s\n", topic.Label, line)
			}
		}
		if m.Picture != "" {
			link := url.URL{Path: filepath.ToSlash(m.Picture)}
			fmt.Fprintf(w, "\n![What changed, from above](%s)\n", link.EscapedPath())
		}
	}
}

func describeStatus(m compare.MapDiff, quote func(string) string) string {
	text := string(m.Status)
	if m.RenamedFrom != "" {
		text = "renamed from " + quote(m.RenamedFrom)
	}
	return strings.TrimSuffix(text+", "+m.Note, ", ")
}

func summariseDiff(r compare.Report) string {
	if !r.Different {
		return fmt.Sprintf("No difference in %s.", say.Count(len(r.Maps), "map"))
	}
	n := map[compare.Status]int{}
	for _, m := range r.Maps {
		n[m.Status]++
	}
	return fmt.Sprintf("%s changed, %d added, %d removed, %d the same.", say.Count(n[compare.MapChanged], "map"), n[compare.MapAdded], n[compare.MapRemoved], n[compare.MapUnchanged])
}
