package ablate

import (
	"errors"
	"fmt"
	"strings"

	"stab/outputs"
	"stab/stages/internal/summary"
	"stab/stages/score"
)

// summarize sets the variants of an ablation side by side.
func summarize(path string) (string, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return "", err
	}
	var (
		variants []string
		base     string
	)
	var matchers, scores summary.Grid
	err = errors.Join(
		outputs.Variants.Each(dir, func(v outputs.Variant) {
			if variants = append(variants, v.Variant); v.Reference {
				base = v.Variant
			}
		}),
		outputs.Matchers.Each(dir, func(m outputs.Matcher) {
			matchers.Set(m.Variant, strings.TrimSpace(m.Metric+" "+outputs.OrZero(m.Other)), fmt.Sprintf("%.3f", m.Value))
		}),
		outputs.Ablation.Each(dir, func(c outputs.Comparison) {
			if c.Language == score.AllLanguages {
				scores.Set(c.Variant, c.Metric, comparisonCell(c))
			}
			if c.InputsDiffer != nil {
				scores.Set(c.Variant, "inputs_differ", fmt.Sprintf("%.2f", *c.InputsDiffer))
			}
		}),
	)
	var b strings.Builder
	for _, table := range []string{
		matchers.Layout(variants, []string{"coverage", "hit_at_1", "hit_at_2", "overlap keyword", "overlap knn"}),
		scores.Layout(variants, []string{score.KillRate, score.ASRConfirmed, score.StructureGain, score.SlowdownVsControl, score.ASR, "inputs_differ"}),
	} {
		if table != "" {
			b.WriteString(table + "\n")
		}
	}
	if len(scores.Rows) > 0 {
		fmt.Fprintf(&b, "In brackets: the difference from %s, with * where its 95%% interval leaves out 0.\n", base)
	}
	fmt.Fprintf(&b, "The tables are in %s\n", path)
	return b.String(), err
}

func comparisonCell(c outputs.Comparison) string {
	if c.Difference == nil {
		return fmt.Sprintf("%.3f", c.Value)
	}
	mark := ""
	if outputs.OrZero(c.DifferenceLow) > 0 || outputs.OrZero(c.DifferenceHigh) < 0 {
		mark = "*"
	}
	return fmt.Sprintf("%.3f (%+.3f%s)", c.Value, *c.Difference, mark)
}
