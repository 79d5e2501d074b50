package main

import (
	"encoding"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/internal/units"
)

// parsedFlag is a flag that parse reads into target and format prints.
type parsedFlag[T any] struct {
	target *T
	kind   string
	parse  func(string) (T, error)
	format func(T) string
}

func (f parsedFlag[T]) Type() string   { return f.kind }
func (f parsedFlag[T]) String() string { return f.format(*f.target) }

func (f parsedFlag[T]) Set(text string) (err error) {
	*f.target, err = f.parse(text)
	return err
}

// durationFlag takes "200ms", "1.5s", or "200" for milliseconds.
func durationFlag(target *time.Duration) pflag.Value {
	return parsedFlag[time.Duration]{target, "duration", units.ParseDuration, time.Duration.String}
}

// durationsFlag takes durations separated by commas.
func durationsFlag(target *[]time.Duration) pflag.Value {
	parse := func(text string) ([]time.Duration, error) {
		return parseEach(strings.Split(text, ","), units.ParseDuration)
	}
	return parsedFlag[[]time.Duration]{target, "durations", parse, say.CommaList[time.Duration]}
}

// textValue is a value that reads and prints itself.
type textValue interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// addChoiceFlag adds a flag that takes one of a few words, which its help
// lists and the shell completes.
func addChoiceFlag(cmd *cobra.Command, target textValue, name, usage string, choices ...string) {
	cmd.Flags().TextVar(target, name, target, usage+": `"+strings.Join(choices, "|")+"`")
	// This fails only for a flag that does not exist or is added twice.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// completeFiles completes arguments to files with the given extensions.
func completeFiles(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

// wantArgs accepts one argument for each name. A last name that ends in "..."
// takes one or more, and one in brackets is optional.
func wantArgs(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		required := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.HasPrefix(name, "[") })
		if len(args) < len(required) {
			return fmt.Errorf("missing %s", strings.Join(required[len(args):], " and "))
		}
		if len(args) > len(names) && !strings.HasSuffix(strings.Join(names, " "), "...") {
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}

func parseEach[T any](fields []string, parse func(string) (T, error)) ([]T, error) {
	values := make([]T, len(fields))
	for i, field := range fields {
		var err error
		if values[i], err = parse(field); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// sizeFlag takes a number of bytes with an optional unit, such as kB or MiB.
func sizeFlag(target *int64) pflag.Value {
	format := func(size int64) string { return strconv.FormatInt(size, 10) }
	return parsedFlag[int64]{target, "SIZE", parseSize, format}
}

func parseSize(text string) (int64, error) {
	text = strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(text, " ", "")), "b")
	number := strings.TrimRight(text, "kmgi")
	multiples := map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30}
	count, err := strconv.ParseFloat(number, 64)
	if size := count * multiples[text[len(number):]]; err == nil && size >= 1 && size < 1<<62 {
		return int64(size), nil
	}
	return 0, errors.New("want a size such as 500kB or 2MiB")
}
