package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"stab/outputs"
)

// Ablation is an ablation's directory, with what its page takes from the directories within.
type Ablation struct {
	Dir *outputs.Dir
	// Shared is where inputs were made and timed; nil if nothing was.
	Shared *outputs.Dir
	// Outlines are by name, for the variants that have a page of their own.
	Outlines map[string]Outline
}

// ablationPage is what ablation.html shows.
type ablationPage struct {
	heading
	Reference string
	Variants  []*variant
	Shared    []stageTime
	// Scores pools all variants' rows, to tell which languages and metrics there are.
	Scores scores

	matchers []outputs.Matcher
}

type variant struct {
	outputs.Variant
	// Link is to its own page, if it has one.
	Link   string
	Funnel funnel
	Scores scores

	rows   []outputs.Comparison
	stages []stageTime
}

func (v *variant) Name() string { return v.Variant.Variant }

// InputsDiffer is a dash where it is unknown.
func (v *variant) InputsDiffer() string {
	if len(v.rows) == 0 || v.rows[0].InputsDiffer == nil {
		return "–"
	}
	return percent(*v.rows[0].InputsDiffer)
}

// WriteAblation writes the page that compares an ablation's variants.
func WriteAblation(w io.Writer, a Ablation, origin Origin) error {
	page := &ablationPage{}
	var headingErr, sharedErr error
	page.heading, headingErr = newHeading(a.Dir, origin)
	if a.Shared != nil {
		page.Shared, sharedErr = readTimings(a.Shared)
	}
	if err := errors.Join(headingErr, sharedErr, page.readVariants(a)); err != nil {
		return err
	}
	return render(w, "ablation.html", page)
}

func (page *ablationPage) readVariants(a Ablation) error {
	err := errors.Join(
		outputs.Variants.Each(a.Dir, func(row outputs.Variant) {
			page.variant(row.Variant).Variant = row
			if row.Reference {
				page.Reference = row.Variant
			}
		}),
		outputs.Ablation.Each(a.Dir, func(row outputs.Comparison) {
			v := page.variant(row.Variant)
			v.rows, v.Scores, page.Scores = append(v.rows, row), append(v.Scores, row.Score), append(page.Scores, row.Score)
		}),
		outputs.Matchers.Each(a.Dir, func(row outputs.Matcher) { page.matchers = append(page.matchers, row) }),
	)
	if len(page.Variants) == 0 { // The ablation was stopped before it compared anything.
		for _, name := range slices.Sorted(maps.Keys(a.Outlines)) {
			page.variant(name)
		}
	}
	for _, v := range page.Variants {
		if outline, ok := a.Outlines[v.Name()]; ok {
			page.Data, v.Funnel, v.stages = outline.data, outline.funnel, outline.stages
			v.Link = "./" + url.PathEscape(filepath.Base(outputs.VariantPath("", v.Name()))) + "/" + Name
		}
	}
	return err
}

// variant finds the variant, or adds it.
func (page *ablationPage) variant(name string) *variant {
	if i := slices.IndexFunc(page.Variants, func(v *variant) bool { return v.Name() == name }); i >= 0 {
		return page.Variants[i]
	}
	v := &variant{Variant: outputs.Variant{Variant: name}}
	page.Variants = append(page.Variants, v)
	return v
}

// Steps are those of the variant that has gone furthest.
func (page *ablationPage) Steps() funnel {
	var longest funnel
	for _, v := range page.Variants {
		if len(v.Funnel) > len(longest) {
			longest = v.Funnel
		}
	}
	return longest
}

// Differences has a chart for each metric but the noise floors, which the table of scores has.
func (page *ablationPage) Differences(language string) []*barChart {
	var charts []*barChart
	for _, m := range page.Scores.Metrics() {
		chart := &barChart{Title: m.Label, Caption: m.Meaning, tickLabel: m.unit.difference}
		for _, v := range page.Variants {
			for _, row := range v.rows {
				if row.Language == language && row.Metric == m.Name && row.Difference != nil {
					chart.Bars = append(chart.Bars, differenceBar(row, m.unit))
				}
			}
		}
		if len(chart.Bars) > 0 && !strings.HasSuffix(m.Name, "_null") {
			chart.centre(m.unit.least)
			charts = append(charts, chart)
		}
	}
	return charts
}

// roundoff is how far from zero an interval's end may be through floating-point error alone.
const roundoff = 1e-12

func differenceBar(row outputs.Comparison, u unit) bar {
	b := bar{
		Label: row.Variant, Class: "noise", Text: u.difference(*row.Difference), Note: interval(row.DifferenceLow, row.DifferenceHigh, u.difference),
		value: *row.Difference, low: row.DifferenceLow, high: row.DifferenceHigh,
	}
	switch {
	case outputs.OrZero(b.low) > roundoff:
		b.Class = "real"
	case outputs.OrZero(b.high) < -roundoff:
		b.Class = "worse"
	}
	return b
}

// grid is a table of text whose rows begin with a variant's name.
type grid struct {
	Title   string
	Columns []string
	Rows    [][]string
}

var matcherTitles = map[string]string{
	"agreement_at_1": "Agreement on the first scenario",
	"overlap":        "Overlap of the scenarios",
}

// Matchers has a grid of the metrics of single variants, then one for each metric of pairs.
func (page *ablationPage) Matchers() []*grid {
	var grids []*grid
	matched := slices.DeleteFunc(pluck(page.Variants, (*variant).Name), func(name string) bool {
		return !slices.ContainsFunc(page.matchers, func(m outputs.Matcher) bool { return m.Variant == name })
	})
	for _, m := range page.matchers {
		title, column := "Coverage, and hits against the dataset's tags", m.Metric
		if m.Other != nil {
			title, column = cmp.Or(matcherTitles[m.Metric], m.Metric), *m.Other
		}
		i := slices.IndexFunc(grids, func(g *grid) bool { return g.Title == title })
		if i < 0 {
			i, grids = len(grids), append(grids, &grid{Title: title})
			if m.Other != nil {
				grids[i].Columns = slices.Clone(matched)
			}
		}
		text := percent(m.Value)
		if m.Metric == "scenarios_per_problem" {
			text = fmt.Sprintf("%.2f", m.Value)
		} else if m.Other == nil {
			text += " of " + count(int(m.Problems))
		}
		grids[i].set(m.Variant, column, text)
	}
	return grids
}

// Elapsed has each variant's time in each stage.
func (page *ablationPage) Elapsed() *grid {
	g := &grid{Title: "Elapsed time of each variant's own work"}
	for _, v := range page.Variants {
		for _, stage := range v.stages {
			g.set(v.Name(), stage.Name, duration(stage.WallMs))
		}
	}
	return g
}

func (g *grid) set(row, column, text string) {
	if !slices.Contains(g.Columns, column) {
		g.Columns = append(g.Columns, column)
	}
	if !slices.ContainsFunc(g.Rows, func(cells []string) bool { return cells[0] == row }) {
		g.Rows = append(g.Rows, []string{row})
	}
	for i := range g.Rows {
		for len(g.Rows[i]) <= len(g.Columns) {
			g.Rows[i] = append(g.Rows[i], "–")
		}
		if g.Rows[i][0] == row {
			g.Rows[i][1+slices.Index(g.Columns, column)] = text
		}
	}
}
