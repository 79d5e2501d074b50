package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/internal/say"
)

// makeInert keeps all that the commands print from being obeyed by a CI runner. Help
// and completion scripts hold no text from maps, and are printed as they are.
func makeInert(root *cobra.Command) {
	root.SetOut(say.Inert(os.Stdout))
	root.SetErr(say.Inert(os.Stderr))
}

// printJSON writes v, indented, to standard output.
func printJSON(cmd *cobra.Command, v any) error {
	text, err := json.MarshalIndent(v, "", "  ")
	if err == nil {
		_, err = cmd.OutOrStdout().Write(append(say.InertJSON(text), '\n'))
	}
	return err
}

func warn(cmd *cobra.Command, texts ...string) {
	for _, text := range texts {
		cmd.PrintErrln("sightgrid: warning:", say.Printable(text))
	}
}

// fail prints an error after which the command goes on.
func fail(cmd *cobra.Command, err error) {
	// Joined errors are parted by line breaks, which Printable would replace.
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() {
		for _, each := range joined.Unwrap() {
			fail(cmd, each)
		}
		return
	}
	cmd.PrintErrln("sightgrid:", say.Printable(err.Error()))
}

// printReport prints report as JSON, or what write makes of it in columns.
func printReport(cmd *cobra.Command, asJSON bool, report any, write func(io.Writer)) error {
	if asJSON {
		return printJSON(cmd, report)
	}
	return printColumns(cmd, write)
}

// printColumns lines up, at their tabs, the lines that write prints.
func printColumns(cmd *cobra.Command, write func(io.Writer)) error {
	var text bytes.Buffer
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write(columns)
	_ = columns.Flush() // a buffer cannot fail
	_, err := text.WriteTo(cmd.OutOrStdout())
	return err
}

// listLength is how much of a long list people are shown.
const listLength = 10

// printList prints up to limit items under a title, or nothing if there are none.
func printList[T any](w io.Writer, title string, items []T, limit int, describe func(T) string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s (%s)\n", title, say.Thousands(len(items)))
	for _, item := range items[:min(len(items), limit)] {
		fmt.Fprintf(w, "  %s\n", describe(item))
	}
	if len(items) > limit {
		fmt.Fprintf(w, "  and %s more: see --json\n", say.Thousands(len(items)-limit))
	}
}

// reportFormat is the flags of a command whose report can go into a pull request.
type reportFormat struct{ json, markdown bool }

func (f *reportFormat) addFormatFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON, with every list in full")
	cmd.Flags().BoolVar(&f.markdown, "markdown", false, "print a short report in Markdown, for a pull request")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
}

// print prints a report in the format that the flags chose.
func (f *reportFormat) print(cmd *cobra.Command, report any, text, markdown func(io.Writer)) error {
	if f.markdown {
		text = markdown
	}
	return printReport(cmd, f.json, report, text)
}

// printBullets prints up to limit lines of Markdown as a list.
func printBullets(w io.Writer, lines []string, limit int) {
	for _, line := range lines[:min(len(lines), limit)] {
		fmt.Fprintf(w, "- %s\n", line)
	}
	if len(lines) > limit {
		fmt.Fprintf(w, "- and %s more\n", say.Thousands(len(lines)-limit))
	}
}

// andMore ends a line that stands for n others like it.
func andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return fmt.Sprintf(" (and %s more)", say.Thousands(n))
}
