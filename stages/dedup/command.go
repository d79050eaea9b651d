package dedup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/engine"
	"stab/stages/internal/summary"
)

const (
	dedupStage = "dedup"
	// partPairs bounds the rows in memory, since a low threshold lets most pairs through.
	partPairs = 200_000
	// shownPairs is how many of the closest pairs the summary lists.
	shownPairs = 5
)

// Config holds the settings of stab dedup. Of Config it uses the data, Out, Seed, CacheDir and Progress.
type Config struct {
	stages.Config
	// Against and AgainstSplit are both empty for a search within Data. AgainstSplit alone is a split of Data.
	Against, AgainstSplit string
	Threshold             float64
}

// deduper is the state of one search. The problems of --against follow those of --data.
type deduper struct {
	*stages.Pipeline
	inputs     map[string]outputs.Input
	threshold  float64
	statements []string
	compared   []comparedProblem
	// own counts the problems of --data.
	own int

	pairs, identical, fragments int
	matched                     map[int]bool
	closest                     []outputs.Duplicate
}

type comparedProblem struct{ id, name, split string }

// Run writes the pairs of similar statements to config.Out, in place of any earlier ones, and returns a summary.
func Run(ctx context.Context, config Config) (_ string, err error) {
	if !(0 <= config.Threshold && config.Threshold <= 1) {
		return "", stages.Usagef("--threshold is %v; it must be from 0 to 1", config.Threshold)
	}
	if err := config.Check(); err != nil {
		return "", err
	}
	d := &deduper{Pipeline: stages.New(config.Config), inputs: map[string]outputs.Input{}, threshold: config.Threshold, matched: map[int]bool{}}
	defer func() { err = errors.Join(err, d.Close()) }()
	if err := d.readSides(ctx, config); err != nil {
		return "", err
	}
	settings := engine.Settings{"--threshold": fmt.Sprint(d.threshold), "--seed": fmt.Sprint(d.Seed)}
	plan := engine.Plan{
		Stages: engine.Stages{{Name: dedupStage, Splits: []string{"data", "against"}}},
		Work:   []engine.Work{{Settings: settings, Data: d.inputs, Redo: true, Run: d.search}},
	}
	d.Overwrite = true // Nothing here is costly to make again.
	runner, err := d.Open(outputs.DedupJob)
	if err != nil {
		return "", err
	}
	if err := cmp.Or(runner.Run(ctx, plan), runner.Dir.WriteViews()); err != nil {
		return "", err
	}
	return d.summary(), nil
}

func (d *deduper) readSides(ctx context.Context, config Config) error {
	options := d.DataOptions()
	options.StatementsOnly = true
	split, err := d.OpenSplit(ctx, config.Data, config.Split, options)
	if err != nil {
		return err
	}
	d.inputs["data"] = engine.DescribeInput(config.Data, split)
	if err := d.read(ctx, split); err != nil {
		return err
	}
	if d.own = len(d.compared); config.Against == "" && config.AgainstSplit == "" {
		return nil
	}
	location := cmp.Or(config.Against, config.Data)
	if split, err = d.OpenSplit(ctx, location, config.AgainstSplit, options); err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	input := engine.DescribeInput(location, split)
	if engine.Identify(input) == engine.Identify(d.inputs["data"]) {
		d.Say("warning: both sides are the split %s of the same data, so it is searched within itself", split.Name)
		return nil
	}
	d.inputs["against"] = input
	return d.read(ctx, split)
}

func (d *deduper) read(ctx context.Context, split *dataset.Split) error {
	for p, err := range split.Problems(ctx, dataset.StatementOnly) {
		if err != nil {
			return err
		}
		d.statements = append(d.statements, p.Statement)
		d.compared = append(d.compared, comparedProblem{p.ID, p.Name, p.Split})
	}
	return nil
}

func (d *deduper) isAcross() bool { return d.own < len(d.compared) }

func (d *deduper) search(ctx context.Context, r *engine.Runner) error {
	start := time.Now()
	d.Say("%-10s comparing %d statements", dedupStage, len(d.statements))
	index, err := NewIndex(d.statements, d.Seed)
	if err != nil {
		return err
	}
	var (
		rows    outputs.Batch
		pending int
	)
	commit := func() error {
		outputs.Timings.Add(&rows, outputs.Timing{Stage: dedupStage, WallMs: outputs.Milliseconds(time.Since(start))})
		err := r.Dir.Commit(dedupStage, rows)
		rows, pending, start = outputs.Batch{}, 0, time.Now()
		return err
	}
	d.addFragments(&rows, index)
	for pairs, err := range d.pairsOf(ctx, index) {
		if err != nil {
			return err
		}
		for _, pair := range pairs {
			outputs.Duplicates.Add(&rows, d.count(pair))
		}
		if pending += len(pairs); pending >= partPairs {
			if err := commit(); err != nil {
				return err
			}
		}
	}
	return commit()
}

func (d *deduper) pairsOf(ctx context.Context, index *Index) iter.Seq2[[]Pair, error] {
	if d.isAcross() {
		return index.Across(ctx, d.own, d.threshold)
	}
	return index.Within(ctx, d.threshold)
}

func (d *deduper) addFragments(rows *outputs.Batch, index *Index) {
	for i, p := range d.compared {
		if !index.IsFragment(i) {
			continue
		}
		d.fragments++
		reason := "the statement has too few words of its own, so only an identical one can match it"
		if i >= d.own {
			reason = "in --against: " + reason
		}
		outputs.Failures.Add(rows, outputs.Failure{Stage: dedupStage, ProblemID: p.id, Reason: reason})
	}
}

// count notes a pair for the summary, and returns its row.
func (d *deduper) count(pair Pair) outputs.Duplicate {
	first, second := d.compared[pair.First], d.compared[pair.Second]
	row := outputs.Duplicate{
		ProblemID: first.id, OtherID: second.id, Similarity: pair.Similarity, SVDCosine: pair.SVD, TFIDFCosine: pair.TFIDF,
		Identical: pair.Identical, Name: first.name, OtherName: second.name, Split: first.split, OtherSplit: second.split,
	}
	d.pairs++
	if pair.Identical {
		d.identical++
	}
	if d.matched[pair.First] = true; !d.isAcross() {
		d.matched[pair.Second] = true
	}
	d.closest = append(d.closest, row)
	slices.SortStableFunc(d.closest, func(a, b outputs.Duplicate) int { return cmp.Compare(b.Similarity, a.Similarity) })
	d.closest = d.closest[:min(len(d.closest), shownPairs)]
	return row
}

func (d *deduper) summary() string {
	var b strings.Builder
	line := func(label, format string, args ...any) {
		b.WriteString(summary.Line(label, format, args...))
	}
	if d.isAcross() {
		line("Problems", "%d, against %d", d.own, len(d.compared)-d.own)
	} else {
		line("Problems", "%d", d.own)
	}
	line("Pairs", "%d at a similarity of %v or more, %d of them identical", d.pairs, d.threshold, d.identical)
	line("With a duplicate", "%d of %d", len(d.matched), d.own)
	if d.fragments > 0 {
		line("Too little text", "%d, listed in the failures table", d.fragments)
	}
	label := "Closest"
	for _, row := range d.closest {
		line(label, "%.3f  %s  %s", row.Similarity, row.ProblemID, row.OtherID)
		label = ""
	}
	fmt.Fprintf(&b, "\nThe tables are in %s\n", d.Out)
	return b.String()
}
