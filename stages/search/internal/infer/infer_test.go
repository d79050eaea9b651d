package infer_test

import (
	"strings"
	"testing"

	"stab/stages/search/internal/infer"
	"stab/stages/spec"
)

var cases = map[string][]string{
	"line v1 v2; line v3[v1]":                        {"3 7\n4 5 6\n", "2 9\n1 1\n"},
	"line v1; line v2[v1 / 2]; line v3[v1 / 2]":      {"6\n1 7 3\n4 5 6\n", "4\n1 4\n2 3\n"},
	"line v1; repeat v1 - 1:; line v2 v3":            {"4\n1 2\n2 3\n1 4\n"},
	"line v1 v2; repeat v1:; line v3:word":           {"2 4\n.#..\n##..\n", "3 1\n.\n#\n.\n"},
	"line v1; repeat v1:; line v2; line v3:real[v2]": {"2\n3\n0.5 1 2\n2\n4.25 7\n"},
	"line v1; repeat v1:; line v2:word v3 v4[v3]":    {"2\nab 3 5 5 6\nc 1 9\n"},
}

func examples(inputs []string) (all []spec.Example) {
	for _, input := range inputs {
		all = append(all, spec.Example{Input: input})
	}
	return all
}

func TestTheFirstFormatExplainsTheCounts(t *testing.T) {
	for want, inputs := range cases {
		var lines []string
		if formats := infer.Formats(examples(inputs)); len(formats) > 0 {
			for line := range strings.Lines(spec.FormatText(formats[0])) {
				lines = append(lines, strings.TrimSpace(line))
			}
		}
		if got := strings.Join(lines, "; "); got != want {
			t.Errorf("%q: got %q, want %q", inputs, got, want)
		}
	}
}

func FuzzEveryFormatFitsItsExamples(f *testing.F) {
	for _, inputs := range cases {
		f.Add(inputs[0], inputs[len(inputs)-1])
	}
	f.Add("", "9223372036854775807\n\n-1 0\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, format := range infer.Formats(examples([]string{a, b})) {
			reader, err := spec.NewValidator(spec.Spec{Status: spec.Guessed, Format: format})
			if err != nil || reader.Observe([]byte(a), nil) != nil || reader.Observe([]byte(b), nil) != nil {
				t.Errorf("%s does not fit: %v", spec.FormatText(format), err)
			}
		}
	})
}
