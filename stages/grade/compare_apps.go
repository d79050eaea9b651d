package grade

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"stab/stages/internal/compare"
)

// appsTextRules are APPS' rules for printed answers, in its order. Each takes the lines of both texts.
var appsTextRules = []struct {
	name    string
	accepts func(want, got []string) bool
}{
	{ruleExact, sameWhenJoined},
	{"trimmed_lines", func(want, got []string) bool { return sameWhenJoined(want, trimmed(got)) }},
	{"expected_lines", func(want, got []string) bool { return slices.Equal(trimmed(nonEmpty(want)), got) }},
	{"nonempty_lines", func(want, got []string) bool { return slices.Equal(trimmed(nonEmpty(want)), nonEmpty(got)) }},
	{"close_numbers", func(want, got []string) bool { return slices.EqualFunc(nonEmpty(want), nonEmpty(got), allClose) }},
	{"token_sets", func(want, got []string) bool { return sameSets(want, got, asWritten) }},
	{"rounded_sets", func(want, got []string) bool { return sameSets(want, got, rounded) }},
}

func checkTextAsAPPS(want, got []byte) (rule, difference string) {
	wantLines := strings.Split(string(want), "\n")
	gotLines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(got), "\r\n", "\n"), "\n"), "\n")
	for _, r := range appsTextRules {
		if r.accepts(wantLines, gotLines) {
			return r.name, ""
		}
	}
	if d, differ := compare.Diff(want, got, 0); differ {
		return "", d.String()
	}
	return "", "the tokens differ in letter case, or are on other lines"
}

func trim(text string) string { return strings.TrimFunc(text, isPythonSpace) }

func sameWhenJoined(want, got []string) bool {
	return trim(strings.Join(want, "\n")) == trim(strings.Join(got, "\n"))
}

func trimmed(lines []string) []string {
	result := make([]string, len(lines))
	for i, line := range lines {
		result[i] = trim(line)
	}
	return result
}

func nonEmpty(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
}

// pythonFloat is float(): it has no hexadecimal, and overflows to infinity.
func pythonFloat(text string) (float64, bool) {
	value, err := strconv.ParseFloat(trim(text), 64)
	return value, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "xX")
}

// allClose is numpy's, with its default tolerances.
func allClose(want, got string) bool {
	w, wantIsNumber := pythonFloat(want)
	g, gotIsNumber := pythonFloat(got)
	return wantIsNumber && gotIsNumber && (w == g || !math.IsInf(w, 0) && math.Abs(g-w) <= 1e-8+1e-5*math.Abs(w))
}

func asWritten(token string) (string, bool) { return token, true }

func rounded(token string) (string, bool) {
	value, ok := pythonFloat(token)
	text := strconv.FormatFloat(value, 'f', 3, 64)
	if text == "-0.000" {
		text = "0.000"
	}
	return text, ok && !math.IsNaN(value)
}

// sameSets compares two texts as sets of lines, and lines as sets of tokens in some normal form.
func sameSets(want, got []string, normalise func(string) (string, bool)) bool {
	wantSet, ok := lineSet(nonEmpty(want), normalise)
	if !ok {
		return false
	}
	gotSet, ok := lineSet(nonEmpty(trimmed(got)), normalise)
	return ok && maps.Equal(wantSet, gotSet)
}

func lineSet(lines []string, normalise func(string) (string, bool)) (set map[string]bool, ok bool) {
	set = map[string]bool{}
	for _, line := range lines {
		tokens := strings.FieldsFunc(line, isPythonSpace)
		for i := range tokens {
			if tokens[i], ok = normalise(tokens[i]); !ok {
				return nil, false
			}
		}
		slices.Sort(tokens)
		set[strings.Join(slices.Compact(tokens), " ")] = true
	}
	return set, true
}
