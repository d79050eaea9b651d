package stages

import (
	"context"
	"errors"
	"fmt"

	"stab/dataset"
	"stab/stages/internal/checkers"
	"stab/stages/internal/engine"
	"stab/stages/internal/supplied"
	"stab/stages/internal/validators"
	"stab/stages/spec"
)

// lacks finds the ids that name no problem of the run. Outside a run, none does.
func (p *Pipeline) lacks(ctx context.Context) func([]string) ([]string, error) {
	return func(ids []string) ([]string, error) {
		if p.Problems == nil {
			return ids, nil
		}
		return p.Problems.Lacks(ctx, ids)
	}
}

func (p *Pipeline) readValidators(ctx context.Context) (err error) {
	if p.Validator != "" && p.validators == nil {
		if p.validators, err = supplied.Read(p.Validator, p.lacks(ctx), dataset.ReadValidator); err != nil {
			return fmt.Errorf("--validator: %w", err)
		}
	}
	return nil
}

// Validators starts those of one problem: the user's, or else its package's. It is nil if there are none.
// One of the user's that does not work is an engine.ProblemFault.
func (p *Pipeline) Validators(ctx context.Context, problem dataset.Problem, examples []spec.Example) (*validators.Set, error) {
	if err := p.readValidators(ctx); err != nil {
		return nil, err
	}
	own, given := p.validators.For(problem.ID)
	if given {
		problem.Validators = []dataset.Validator{own}
	}
	if len(problem.Validators) == 0 {
		return nil, nil
	}
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return nil, err
	}
	set, err := validators.Open(ctx, tools, problem.Validators, examples)
	if err == nil && given && len(set.Unusable) > 0 {
		return nil, engine.ProblemFault(errors.New("--validator: " + set.Unusable[0]))
	}
	return set, err
}

func (p *Pipeline) readCheckers(ctx context.Context) (err error) {
	if p.CheckerPath != "" && p.checkers == nil {
		if p.checkers, err = supplied.Read(p.CheckerPath, p.lacks(ctx), dataset.ReadChecker); err != nil {
			return fmt.Errorf("--checker: %w", err)
		}
	}
	return nil
}

// ReadCheckers reads the user's checkers before work starts, and returns their digest.
func (p *Pipeline) ReadCheckers(ctx context.Context) (string, error) {
	if err := p.readCheckers(ctx); err != nil {
		return "", err
	}
	return p.checkers.Digest(), nil
}

// AnswerChecker opens what judges one problem's outputs: the user's checker, the problem's own, or else the comparer.
// The fault says why a checker is not used. One of the user's that cannot be built is an error.
func (p *Pipeline) AnswerChecker(ctx context.Context, problem dataset.Problem, comparer checkers.Comparer, examples []spec.Example) (checkers.Checker, *checkers.Fault, error) {
	if err := p.readCheckers(ctx); err != nil {
		return nil, nil, err
	}
	own, given := p.checkers.For(problem.ID)
	if !given {
		own = problem.Checker
	}
	if own == nil || p.Judge != "local" { // No other judge gives outputs back.
		comparer.ManyAnswers = comparer.ManyAnswers || given
		return comparer, nil, nil
	}
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return nil, nil, err
	}
	checker, fault, err := checkers.Open(ctx, tools, own, comparer, examples)
	if given && fault != nil && fault.Unbuilt {
		return nil, nil, fmt.Errorf("--checker: %s", fault.Reason)
	}
	return checker, fault, err
}
