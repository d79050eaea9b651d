package check

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"stab/stages/spec"
)

// An input is printed if it has at most so many bytes and lines.
const mostShown, mostShownLines = 200, 8

var limitSources = map[string]string{
	"derived": " (derived from the accepted programs)", "assumed": " (assumed, as none is stated; set it with --time-limit)",
}

var answerSources = map[string]string{
	byChecker:  "Answers were judged by the checker.",
	byAccepted: "Answers were judged by the problem's tests and its accepted programs.",
	byMajority: "Answers were judged by the examples and by the majority of the programs.",
	byExamples: "With a single program, only speed was judged; answers were compared only with the problem's own.",
	byNothing:  "Several answers may be right, or none is known, so only speed was judged.",
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

// String is the report for people.
func (r Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: time limit %g s%s\n", r.Problem, r.TimeLimitMs/1000, limitSources[r.LimitSource])
	var counts []string
	for _, kind := range []string{example, small, generated, secret, searched} {
		if r.Tests[kind] > 0 {
			counts = append(counts, fmt.Sprint(r.Tests[kind], " ", kind))
		}
	}
	if n := r.Tests[string(spec.Unchecked)]; n > 0 {
		counts[len(counts)-1] += fmt.Sprintf("; %d of them unchecked", n)
	}
	if len(counts) > 0 {
		fmt.Fprintf(&b, "Tests: %s. %s\n", strings.Join(counts, ", "), answerSources[r.AnswersBy])
	}
	for _, p := range r.Programs {
		b.WriteString("\n" + p.describe(r.TimeLimitMs))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "\nnote: %s\n", note)
	}
	if !r.Conclusive() {
		b.WriteString("\nNo program ran on a test of full size, so speed was not judged.\n")
	}
	// Programs and statements must not be able to steer the terminal.
	return strings.Map(func(c rune) rune {
		if c != '\n' && unicode.IsControl(c) {
			return ' '
		}
		return c
	}, b.String())
}

func (p Program) describe(limitMs float64) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s", p.Name, p.Verdict)
	if p.Expected != "" && !p.Behaves {
		fmt.Fprintf(&b, ", but it is in %s", p.Expected)
	}
	if p.Unchecked != "" {
		fmt.Fprintf(&b, ", on an unchecked input: %s", p.Unchecked)
	}
	b.WriteString("\n")
	row := func(label string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(&b, "  %-8s %s\n", label, line)
				label = ""
			}
		}
	}
	row("why", p.Detail)
	if p.Unjudged != "" {
		row("answers", "undecided "+p.Unjudged)
	}
	if p.CPUMs == nil {
		return b.String()
	}
	took := fmt.Sprintf("%.2f s at worst, %.0f%% of the limit", *p.CPUMs/1000, 100**p.CPUMs/limitMs)
	if p.Stopped {
		took = fmt.Sprintf("stopped at %.2f s, %.0f%% of the limit", *p.CPUMs/1000, 100**p.CPUMs/limitMs)
	}
	row("time", took)
	if p.Input == nil {
		row("slowest", p.Test)
	} else {
		row("input", fmt.Sprintf("%s (%s)", p.path, p.Test))
		if lines := strings.Split(p.shown, "\n"); len(p.shown) <= mostShown && len(lines) <= mostShownLines+1 {
			row("", lines...)
		}
	}
	row("attacks", p.Attacks...)
	if p.Growth != nil {
		row("growth", p.Growth.Text)
	} else if p.Verdict == ok || p.Verdict == timeLimit {
		row("growth", "no fit: the times are too short or too scattered")
	}
	return b.String()
}
