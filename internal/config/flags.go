package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

// Annotations for the flags that a file can set.
const (
	// IsPath marks a flag whose value, in a file, is relative to the file's folder.
	IsPath = "path"
	// WholeRun marks a flag that cannot differ from map to map.
	WholeRun = "whole-run"
)

// Apply sets flags from one of the file's tables. A list replaces the flag's earlier one.
func (f *File) Apply(t Table, flags *pflag.FlagSet) error {
	for _, key := range sortedKeys(t.values) {
		flag := flags.Lookup(key)
		if flag == nil {
			return fmt.Errorf("%s: unknown key %q: %s", f.Where(t), key, hint(key, flags))
		}
		if _, wholeRun := flag.Annotations[WholeRun]; wholeRun && t.Pattern != "" {
			return fmt.Errorf("%s: %s is for all maps at once, so it goes above the first table", f.Where(t), key)
		}
		if err := f.set(flag, t.values[key]); err != nil {
			return fmt.Errorf("%s: %s: %w", f.Where(t), key, err)
		}
		flag.Changed = true
	}
	return nil
}

func hint(key string, flags *pflag.FlagSet) string {
	if meant := strings.ToLower(strings.ReplaceAll(key, "_", "-")); flags.Lookup(meant) != nil {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return `the keys are compile's long flags, under them [maps."PATTERN"] tables, and [[rule]]`
}

func (f *File) set(flag *pflag.Flag, value any) error {
	texts, isList, err := textsOf(value)
	if err != nil {
		return err
	}
	if _, isPath := flag.Annotations[IsPath]; isPath {
		for i, text := range texts {
			if text != "-" && !filepath.IsAbs(text) {
				texts[i] = filepath.Join(filepath.Dir(f.Path), text)
			}
		}
	}
	list, takesList := flag.Value.(pflag.SliceValue)
	switch {
	case isList && takesList:
		return list.Replace(texts)
	case isList:
		return errors.New("want one value, not a list")
	case takesList:
		_ = list.Replace(nil) // an empty list cannot be wrong
	}
	return flag.Value.Set(texts[0])
}

// textsOf writes a TOML value, or each in a list, as it would be typed after a flag.
func textsOf(value any) (texts []string, isList bool, err error) {
	values, isList := value.([]any)
	if !isList {
		values = []any{value}
	}
	for _, v := range values {
		switch v.(type) {
		case string, int64, float64, bool:
			texts = append(texts, fmt.Sprint(v))
		default:
			return nil, false, errors.New("want text, a number, true or false")
		}
	}
	return texts, isList, nil
}
