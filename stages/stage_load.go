package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stab/dataset"
	"stab/outputs"
)

func (r *runner) loadStage(ctx context.Context) (stage, error) {
	data, err := openData(ctx, r.Data, r.dataOptions())
	if err != nil {
		return stage{}, err
	}
	split, err := data.Split(r.Split)
	if err != nil {
		return stage{}, err
	}
	if r.problems, err = selectProblems(ctx, split, r.Only, r.Limit); err != nil {
		return stage{}, err
	}
	r.mentionRepeats(split)
	r.inputs["data"] = describeInput(r.Data, split)
	return stage{
		settings: settings{
			"--data":  identify(r.inputs["data"]),
			"--limit": fmt.Sprint(r.problems.limit),
			"--only":  strings.Join(slices.Compact(slices.Sorted(slices.Values(r.Only))), ","),
		},
		run: func(ctx context.Context) error { return r.forEach(ctx, fanOut{stage: Load, task: loadProblem}) },
	}, nil
}

func (s *services) mentionRepeats(split *dataset.Split) {
	if repeats := split.Repeats(); repeats > 0 {
		s.say("warning: rows of the split %s left out as exact copies of others, id included: %d", split.Name, repeats)
	}
}

// damage is the failure of a problem that was only partly read; nil for a sound one.
func damage(p dataset.Problem) error {
	if len(p.Faults) == 0 {
		return nil
	}
	return giveUp(errors.New(strings.Join(p.Faults, "; ")))
}

func loadProblem(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
	outputs.Problems.Add(rows, outputs.Problem{
		ProblemID: p.ID, Name: p.Name, Split: p.Split, Statement: p.Statement, Tags: p.Tags,
		Source: outputs.Nullable(p.Source), Rating: outputs.Nullable(int64(p.Rating)), Level: outputs.Nullable(p.Level),
		TimeLimitMs:        cmp.Or(p.TimeLimit, dataset.DefaultTimeLimit).Milliseconds(),
		TimeLimitAssumed:   p.TimeLimit == 0,
		MemoryLimitBytes:   cmp.Or(p.MemoryLimit, dataset.DefaultMemoryLimit),
		MemoryLimitAssumed: p.MemoryLimit == 0,
	})
	return damage(p)
}
