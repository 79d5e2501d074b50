package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/gate"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/say"
)

// checkPrinter prints check's verdict. The breaches that the baseline has too are only counted.
type checkPrinter struct {
	gate.Verdict
	hasBaseline bool
}

// brokenRule is the new and worse breaches of one rule in one map.
type brokenRule struct {
	gate.CheckedMap
	rules.Breach // the first
	all          []rules.Breach
}

// brokenRules puts those that fail the check before the warnings.
func (p checkPrinter) brokenRules() []brokenRule {
	groups := map[rules.Severity][]brokenRule{}
	for _, m := range p.Maps {
		for _, b := range m.Breaches {
			if b.Status == rules.Known {
				continue
			}
			list := groups[b.Severity]
			if len(list) == 0 || list[len(list)-1].Source != m.Source || list[len(list)-1].Rule != b.Rule {
				list = append(list, brokenRule{m, b, nil})
			}
			list[len(list)-1].all = append(list[len(list)-1].all, b)
			groups[b.Severity] = list
		}
	}
	return slices.Concat(groups[rules.Error], groups[rules.Warning])
}

func (p checkPrinter) summary() string {
	var failing, warnings, known int
	for _, m := range p.Maps {
		for _, b := range m.Breaches {
			switch {
			case b.Fails():
				failing++
			case b.Status == rules.Known:
				known++
			default:
				warnings++
			}
		}
	}
	kind := "breach"
	if p.hasBaseline {
		kind = "new or worse breach"
	}
	text := fmt.Sprintf("%s, %s: no %s", say.Count(len(p.Maps)-p.Failed, "map"), say.Count(p.Rules, "rule"), kind)
	if failing > 0 {
		text = strings.Replace(text, "no "+kind, fmt.Sprintf("%s in %s", say.Count(failing, kind), say.Count(p.Broken, "map")), 1)
	}
	if warnings > 0 {
		text += ", " + say.Count(warnings, "warning")
	}
	if known > 0 {
		text += fmt.Sprintf("; %s already in the baseline", say.Thousands(known))
	}
	return text + "."
}

// source says which rules were used.
func (p checkPrinter) source(quote func(string) string) string {
	if p.Config == "" {
		return "The rules are the default ones."
	}
	return "The rules are those in " + quote(p.Config) + "."
}

func describeBreach(b rules.Breach) string {
	text := b.Text
	if b.Status == rules.Worse {
		text += " (worse than before)"
	}
	if b.Line != nil {
		text += ": line " + b.Line.String()
	}
	return text
}

func (p checkPrinter) text(w io.Writer) {
	broken := p.brokenRules()
	for _, r := range broken {
		title := fmt.Sprintf("%s breaks the rule %q", r.Source, r.Rule)
		if r.Severity == rules.Warning {
			title = "Warning: " + title
		}
		printList(w, say.Printable(title), r.all, listLength, describeBreach)
	}
	if len(broken) > 0 {
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, p.summary())
	fmt.Fprintln(w, p.source(say.Printable))
}

// markdown gives each broken rule one line, with its worst breach.
func (p checkPrinter) markdown(w io.Writer) {
	var lines []string
	for _, m := range p.Maps {
		if m.Error != "" {
			lines = append(lines, "**Not checked:** "+say.Markdown(m.Error))
		}
	}
	for _, text := range p.Errors {
		lines = append(lines, "**Not checked:** "+say.Markdown(text))
	}
	heading := "passed"
	if p.Broken+len(lines) > 0 {
		heading = "failed"
	}
	for _, r := range p.brokenRules() {
		line := fmt.Sprintf("%s breaks **%s**: %s", say.Code(r.Map), say.Markdown(r.Rule), say.Markdown(describeBreach(r.Breach)))
		if r.Severity == rules.Warning {
			line = "Warning: " + line
		}
		lines = append(lines, line+andMore(len(r.all)-1))
	}
	fmt.Fprintf(w, "## Design rules: %s\n%s %s\n", heading, p.summary(), p.source(say.Code))
	printBullets(w, lines, listLength)
	fmt.Fprintln(w) // ends the list, in case more Markdown follows
}
