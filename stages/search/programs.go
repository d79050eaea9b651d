package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"stab/dataset"
	"stab/stages/internal/program"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// exampleLimit is the CPU time in which a program must run an example to take part.
const exampleLimit = 2 * time.Second

// Candidate is a program that a search may use.
type Candidate struct {
	ID string
	dataset.Solution
}

// Choose fills in the problem's programs: at most so many of the slow ones, against the first accepted one that
// works. Without slow ones, it takes an accepted one in each language.
func (p *Problem) Choose(ctx context.Context, tools *toolchains.Toolchains, problem dataset.Problem, slow, accepted []Candidate, most int) (err error) {
	order := []dataset.Language{dataset.CPP, dataset.Java, dataset.Python}
	// Those that are known to be too slow go before those that only may be.
	slices.SortStableFunc(slow, func(a, b Candidate) int { return cmp.Compare(rank(a), rank(b)) })
	if p.Programs, err = p.usable(ctx, tools, problem, slow, most); err != nil {
		return err
	}
	needsReference := len(p.Programs) > 0
	for _, language := range order {
		const mostTries = 4
		own := slices.DeleteFunc(slices.Clone(accepted), func(c Candidate) bool { return c.Language != language })
		found, err := p.usable(ctx, tools, problem, own[:min(len(own), mostTries)], 1)
		if err != nil {
			return err
		}
		if needsReference && len(found) > 0 {
			p.Reference = &found[0]
			return nil
		}
		if len(p.Programs) < most {
			p.Programs = append(p.Programs, found...)
		}
	}
	return nil
}

func rank(c Candidate) int {
	if c.Expected == dataset.TooSlow {
		return 0
	}
	return 1
}

// usable returns the first few candidates that compile and run the examples to their end.
func (p *Problem) usable(ctx context.Context, tools *toolchains.Toolchains, problem dataset.Problem, candidates []Candidate, most int) (found []Program, err error) {
	for _, c := range candidates {
		if len(found) == most {
			break
		}
		if problem.CallBased() && c.Language != dataset.Python {
			continue
		}
		compiled, err := tools.Compile(ctx, c.Language, c.Source)
		if errors.As(err, new(*toolchains.CompileError)) || errors.Is(err, toolchains.ErrUnavailable) {
			continue
		} else if err != nil {
			return nil, err
		}
		ready := Program{ID: c.ID, Program: program.For(tools, compiled, problem)}
		if runs, err := ready.warmUp(ctx, p.Examples, p.MemoryLimit); err != nil {
			return nil, err
		} else if runs {
			found = append(found, ready)
		}
	}
	return found, nil
}

func (p *Program) warmUp(ctx context.Context, examples []spec.Example, memory int64) (runs bool, err error) {
	limits := toolchains.Limits{CPU: exampleLimit, Memory: cmp.Or(memory, dataset.DefaultMemoryLimit)}
	for _, example := range examples {
		result, err := p.RunOn(ctx, []byte(example.Input), limits, true)
		if err != nil || result.Status != toolchains.OK {
			return false, err
		}
		p.Startup = min(cmp.Or(p.Startup, result.CPU), result.CPU)
	}
	return true, nil
}
