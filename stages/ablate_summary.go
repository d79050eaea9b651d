package stages

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"stab/outputs"
	"stab/stages/score"
)

// ablationSummary sets the variants of an ablation side by side.
func ablationSummary(path string) (string, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return "", err
	}
	var (
		variants []string
		base     string
	)
	matchers, scores := grid{}, grid{}
	err = errors.Join(
		outputs.Variants.Each(dir, func(v outputs.Variant) {
			if variants = append(variants, v.Variant); v.Reference {
				base = v.Variant
			}
		}),
		outputs.Matchers.Each(dir, func(m outputs.Matcher) {
			matchers.set(m.Variant, strings.TrimSpace(m.Metric+" "+outputs.OrZero(m.Other)), fmt.Sprintf("%.3f", m.Value))
		}),
		outputs.Ablation.Each(dir, func(c outputs.Comparison) {
			if c.Language == score.AllLanguages {
				scores.set(c.Variant, c.Metric, comparisonCell(c))
			}
			if c.InputsDiffer != nil {
				scores.set(c.Variant, "inputs_differ", fmt.Sprintf("%.2f", *c.InputsDiffer))
			}
		}),
	)
	var b strings.Builder
	err = errors.Join(err,
		matchers.write(&b, variants, "coverage", "hit_at_1", "hit_at_2", "overlap keyword", "overlap knn"),
		scores.write(&b, variants, score.ASR, score.ASRConfirmed, score.SlowdownVsControl, score.StructureGain, "inputs_differ"),
	)
	if len(scores) > 0 {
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

// grid holds cells by column, then by row.
type grid map[string]map[string]string

func (g grid) set(row, column, cell string) {
	if g[column] == nil {
		g[column] = map[string]string{}
	}
	g[column][row] = cell
}

// write lays out those of the rows and columns that have a cell.
func (g grid) write(b *strings.Builder, rows []string, columns ...string) error {
	if columns = slices.DeleteFunc(columns, func(c string) bool { return g[c] == nil }); len(columns) == 0 {
		return nil
	}
	text := "\t" + strings.Join(columns, "\t") + "\n"
	for _, row := range rows {
		if g[columns[0]][row] == "" {
			continue
		}
		text += row
		for _, column := range columns {
			text += "\t" + cmp.Or(g[column][row], "-")
		}
		text += "\n"
	}
	table := tabwriter.NewWriter(b, 0, 0, 3, ' ', 0)
	_, err := table.Write([]byte(text + "\n"))
	return errors.Join(err, table.Flush())
}
