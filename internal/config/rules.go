package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/viewpoint"
)

func decodeRules(value any) (list []rules.Rule, err error) {
	tables, _ := value.([]map[string]any)
	inline, _ := value.([]any)
	for _, item := range inline {
		table, _ := item.(map[string]any)
		tables = append(tables, table)
	}
	if tables == nil && inline == nil {
		return nil, errors.New("rule: each rule goes under a line [[rule]], with double brackets")
	}
	for i, table := range tables {
		rule, err := decodeRule(table)
		if err != nil {
			return nil, fmt.Errorf("rule %d: %w", i+1, err)
		}
		list = append(list, rule)
	}
	return list, nil
}

func decodeRule(table map[string]any) (rules.Rule, error) {
	r := rules.Rule{Severity: rules.Error}
	for _, key := range sortedKeys(table) {
		if err := setKey(&r, key, table[key]); errors.Is(err, errUnknownKey) {
			return r, fmt.Errorf("unknown key %q: %w", key, err)
		} else if err != nil {
			return r, fmt.Errorf("%s: %w", key, err)
		}
	}
	r.Name = cmp.Or(r.Name, r.DefaultName())
	ofEveryRule := func(key string) bool {
		return slices.Contains([]string{"name", "maps", "severity", "measure", "except"}, key)
	}
	return r, r.Validate(slices.DeleteFunc(sortedKeys(table), ofEveryRule))
}

var errUnknownKey = errors.New("a rule may have name, maps, severity, measure, from, to, except, between, within, line, min and max, " +
	"and options go above the first table")

func setKey(r *rules.Rule, key string, value any) (err error) {
	switch key {
	case "name":
		var words []string
		words, _, err = textsOf(value)
		r.Name = strings.Join(words, " ")
	case "maps":
		r.Maps, _, err = textsOf(value)
		for _, pattern := range r.Maps {
			err = cmp.Or(err, checkMapPattern(strings.TrimPrefix(pattern, "!")))
		}
	case "severity":
		r.Severity, err = choice(value, rules.Error, rules.Warning)
	case "measure":
		r.Measure, err = choice(value, rules.Exposure, rules.SightLine, rules.TravelTime, rules.TeamGap, rules.Unreachable, rules.Broken, rules.Count)
	case "between":
		r.Between, err = choice(value, rules.Teams, rules.Opponents)
	case "line":
		var line string
		line, err = choice(value, "eye", "body")
		r.EyeOnly = line == "eye"
	case "from":
		r.From, err = places(value)
	case "to":
		r.To, err = places(value)
	case "except":
		r.Except, err = places(value)
	case "min":
		r.Min, err = amount(value)
	case "max":
		r.Max, err = amount(value)
	case "within":
		r.Within, err = amount(value)
	default:
		err = errUnknownKey
	}
	return err
}

// choice reads one of some words, in any letter case.
func choice[T ~string](value any, words ...T) (T, error) {
	text, _ := value.(string)
	if word := T(strings.ToLower(strings.TrimSpace(text))); slices.Contains(words, word) {
		return word, nil
	}
	return "", fmt.Errorf("%q is not one of %q", fmt.Sprint(value), words)
}

func amount(value any) (*float64, error) {
	number, ok := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		number, ok = float64(whole), true
	}
	if !ok || !(number >= 0) || math.IsInf(number, 0) {
		return nil, errors.New("want a number that is not negative, without quotes or a unit")
	}
	return &number, nil
}

// places reads one place or a list of them. A point may be text, or a list of three numbers.
func places(value any) (list []viewpoint.Viewpoint, err error) {
	isNumber := func(v any) bool { _, isText := v.(string); _, isList := v.([]any); return !isText && !isList }
	items, isList := value.([]any)
	if !isList || slices.ContainsFunc(items, isNumber) {
		items = []any{value}
	} else if len(items) == 0 {
		return nil, errors.New("the list is empty")
	}
	for _, item := range items {
		texts, _, err := textsOf(item)
		if err != nil {
			return nil, err
		}
		var place viewpoint.Viewpoint
		if err := place.Set(strings.Join(texts, ",")); err != nil {
			return nil, fmt.Errorf("%q: %w", strings.Join(texts, ","), err)
		}
		list = append(list, place)
	}
	return list, nil
}
