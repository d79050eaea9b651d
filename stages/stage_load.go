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
	"stab/stages/internal/engine"
	"stab/stages/parse"
)

// SetUpLoad selects the problems. Other jobs that go through a dataset start from it too.
func (p *Pipeline) SetUpLoad(ctx context.Context) (engine.Work, error) {
	split, err := p.OpenSplit(ctx, p.Data, p.Split, p.DataOptions())
	if err != nil {
		return engine.Work{}, err
	}
	if p.Problems, err = engine.Select(ctx, split, p.Only, p.Limit); err != nil {
		return engine.Work{}, err
	}
	p.Problems.Complete = WithStatedLimits
	input := engine.DescribeInput(p.Data, split)
	return engine.Work{
		Data: map[string]outputs.Input{"data": input},
		Settings: engine.Settings{
			"--data":  engine.Identify(input),
			"--limit": fmt.Sprint(p.Problems.Limit),
			"--only":  strings.Join(slices.Compact(slices.Sorted(slices.Values(p.Only))), ","),
		},
		Run: func(ctx context.Context, r *engine.Runner) error {
			return r.ForEach(ctx, engine.FanOut{Stage: outputs.StageLoad, Task: loadProblem})
		},
	}, nil
}

// WithStatedLimits takes the limits that the data lacks from the statement.
func WithStatedLimits(p dataset.Problem) dataset.Problem {
	if p.TimeLimit == 0 || p.MemoryLimit == 0 {
		limit, memory := parse.Limits(p.Statement)
		p.TimeLimit, p.MemoryLimit = cmp.Or(p.TimeLimit, limit), cmp.Or(p.MemoryLimit, memory)
	}
	return p
}

// DataOptions are those with which datasets are opened.
func (c Config) DataOptions() dataset.Options {
	return dataset.Options{Progress: c.Progress, CacheDir: c.CacheDir}
}

// OpenSplit opens a split, and warns of the rows that it leaves out.
func (c Config) OpenSplit(ctx context.Context, location, name string, options dataset.Options) (*dataset.Split, error) {
	data, err := engine.OpenData(ctx, location, options)
	if err != nil {
		return nil, err
	}
	split, err := data.Split(name)
	if err == nil && split.Repeats() > 0 {
		c.Say("warning: rows of the split %s left out as exact copies of others, id included: %d", split.Name, split.Repeats())
	}
	return split, err
}

// Damage is the failure of a problem that was only partly read; nil for a sound one.
func Damage(p dataset.Problem) error {
	if len(p.Faults) == 0 {
		return nil
	}
	return engine.ProblemFault(errors.New(strings.Join(p.Faults, "; ")))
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
	return Damage(p)
}
