package ablate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/retrieve"
	"stab/stages/score"
)

// variantResult is what the comparison needs of one variant's run.
type variantResult struct {
	name      string
	retrieved retrieve.Retrieved
	inputs    []madeInput
	slots     score.Tally
	scores    []outputs.Score
	// timing digests the settings of the shared run that it was scored on. It is empty until it is scored.
	timing string
}

type madeInput struct{ problem, hash string }

func readResult(name string, dir *outputs.Dir) (*variantResult, error) {
	a := &variantResult{name: name, retrieved: retrieve.Retrieved{}}
	if dir.Manifest.Stages[outputs.StageScore].Complete {
		a.timing = engine.Digest(fmt.Sprint(dir.Manifest.Stages[outputs.StageMeasure].Settings))
	}
	err := errors.Join(
		outputs.Matches.Each(dir, func(m outputs.Match) { a.retrieved[m.ProblemID] = append(a.retrieved[m.ProblemID], m.Scenario) }),
		outputs.Tests.Each(dir, func(t outputs.Test) {
			if t.Kind == outputs.KindGenerated && t.SHA256 != nil {
				a.inputs = append(a.inputs, madeInput{t.ProblemID, *t.SHA256})
			}
		}),
		outputs.Slots.Each(dir, func(s outputs.Slot) { a.slots.Add(s) }),
		outputs.Kills.Each(dir, a.slots.AddKill),
		outputs.Scores.Each(dir, func(s outputs.Score) { a.scores = append(a.scores, s) }),
	)
	return a, err
}

// compare writes the tables that set the variants side by side.
func (a *ablationState) compare(ctx context.Context, r *engine.Runner) error {
	var state []string
	dirs := make([]*outputs.Dir, len(a.variants))
	for i, v := range a.variants {
		var err error
		if dirs[i], err = outputs.Open(v.config.Out); err != nil {
			return err
		}
		state = append(state, v.name, fmt.Sprint(dirs[i].Manifest.Stages))
	}
	return replaceRows(ctx, r, outputs.StageCompare, engine.Digest(state...), func() (rows outputs.Batch, err error) {
		variants := make([]*variantResult, len(dirs))
		for i, v := range a.variants {
			if variants[i], err = readResult(v.name, dirs[i]); err != nil {
				return rows, err
			}
		}
		a.compareScores(&rows, variants)
		return rows, a.compareMatchers(&rows, dirs, variants)
	})
}

func (a *ablationState) compareScores(rows *outputs.Batch, variants []*variantResult) {
	base := variants[slices.IndexFunc(variants, func(x *variantResult) bool { return x.name == a.reference().name })]
	known := map[madeInput]bool{}
	for _, input := range base.inputs {
		known[input] = true
	}
	for _, x := range variants {
		// An early --until can leave some variants with the scores of older settings, or with none.
		timedTogether := x.timing == base.timing
		var differing *float64
		if n := len(x.inputs); n > 0 && timedTogether {
			differing = new(float64(len(slices.DeleteFunc(slices.Clone(x.inputs), func(in madeInput) bool { return known[in] }))) / float64(n))
		}
		for _, s := range x.scores {
			row := outputs.Comparison{Score: s}
			if x != base && timedTogether {
				row = x.slots.Compare(&base.slots, s, a.Seed)
			}
			row.Variant, row.InputsDiffer = x.name, differing
			outputs.Ablation.Add(rows, row)
		}
	}
}

func (a *ablationState) compareMatchers(rows *outputs.Batch, dirs []*outputs.Dir, variants []*variantResult) error {
	scenarios, err := a.Scenarios()
	if err != nil {
		return err
	}
	tags := map[string][]string{}
	if err := outputs.Problems.Each(dirs[0], func(p outputs.Problem) { tags[p.ProblemID] = p.Tags }); err != nil {
		return err
	}
	var matchers []*variantResult
	for i, x := range variants {
		if dirs[i].Manifest.Stages[outputs.StageRetrieve].Complete && a.variants[i].config.Match != string(retrieve.None) {
			matchers = append(matchers, x)
		}
	}
	for _, x := range matchers {
		add := func(other *string, figures []retrieve.Figure) {
			for _, f := range figures {
				outputs.Matchers.Add(rows, outputs.Matcher{Variant: x.name, Metric: f.Name, Other: other, Value: f.Value, Problems: int64(f.Problems)})
			}
		}
		add(nil, x.retrieved.Quality(scenarios, tags))
		for _, other := range matchers {
			if other != x {
				add(&other.name, x.retrieved.Agreement(other.retrieved))
			}
		}
	}
	return nil
}
