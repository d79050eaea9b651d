// Package saturate finds the boundaries of a spec: the ways to make an input as large as its
// constraints allow.
package saturate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/translate"
	"stab/stages/spec"
)

// DefaultMaxInputBytes is the limit on an input's size when Options sets none.
const DefaultMaxInputBytes = 64 << 20

// Options are the settings of Saturate. The zero value is ready to use.
type Options struct {
	// MaxInputBytes limits the size of an input; 0 means DefaultMaxInputBytes.
	MaxInputBytes int64
	// Solver solves the coupled groups of variables; nil means Embedded.
	Solver Solver
}

// Saturate returns the boundaries of a spec. The first maximises the total data, then the largest
// case, then the values. The most cases, square, wide and tall products, and counts at half of a
// bound that they reach follow where they differ. The result does not depend on the solver, apart from its name.
func Saturate(ctx context.Context, s spec.Spec, opts Options) ([]spec.Boundary, error) {
	if opts.MaxInputBytes <= 0 {
		opts.MaxInputBytes = DefaultMaxInputBytes
	}
	if opts.Solver == nil {
		opts.Solver = Embedded()
	}
	s = s.WithDigitCounts().WithPlainRules()
	found, err := saturate(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	return withModest(ctx, s, found, opts), ctx.Err()
}

func saturate(ctx context.Context, s spec.Spec, opts Options) ([]spec.Boundary, error) {
	problem, consistent, err := translate.Translate(s, opts.MaxInputBytes, model.Budget)
	if err != nil {
		return nil, err
	}
	if !consistent {
		return nil, explainContradiction(ctx, s)
	}
	if problem.Model.Spent() {
		return nil, fmt.Errorf("%w on %s", ErrBudget, listNames(openNames(problem)))
	}
	if open := unbounded(s, problem); len(open) > 0 {
		found, err := saturate(ctx, withDefault(s, problem, open[0]), opts)
		if err != nil {
			return nil, err
		}
		return withExampleSizes(slices.DeleteFunc(found, func(b spec.Boundary) bool { return b.Name == spec.AsExamples }), open), nil
	}
	open := openNames(problem)
	boundaries, err := newPlanner(ctx, problem, opts).boundaries()
	switch {
	case problem.Model.Spent() || errors.Is(err, ErrBudget):
		return nil, fmt.Errorf("%w on %s", ErrBudget, listNames(open))
	case errors.Is(err, errInfeasible):
		return nil, explainContradiction(ctx, s)
	case err != nil:
		return nil, err
	}
	return withHalf(ctx, s, boundaries, opts)
}

// withHalf adds the boundary of the halved spec, unless the other rules leave it no input.
func withHalf(ctx context.Context, s spec.Spec, found []spec.Boundary, opts Options) ([]spec.Boundary, error) {
	s, ok := halved(s, found[0])
	if !ok {
		return found, nil
	}
	problem, consistent, err := translate.Translate(s, opts.MaxInputBytes, model.Budget)
	if err != nil || !consistent {
		return found, err
	}
	b, err := newPlanner(ctx, problem, opts).boundary(shape{name: spec.Largest})
	switch {
	case problem.Model.Spent() || errors.Is(err, errInfeasible) || errors.Is(err, ErrBudget) || errors.Is(err, ErrTooLarge):
		return found, nil
	case err != nil:
		return nil, err
	}
	b.Name = spec.Half
	return addIfNew(found, b), nil
}

func addIfNew(found []spec.Boundary, b spec.Boundary) []spec.Boundary {
	if slices.ContainsFunc(found, func(known spec.Boundary) bool { return sameValues(known, b) }) {
		return found
	}
	b.Index = len(found)
	return append(found, b)
}

func (p *planner) boundaries() ([]spec.Boundary, error) {
	largest, err := p.boundary(shape{name: spec.Largest})
	if err != nil {
		return nil, err
	}
	found := []spec.Boundary{largest}
	for _, s := range p.otherShapes() {
		b, err := p.boundary(s)
		if err != nil {
			return nil, fmt.Errorf("boundary %s: %w", s.name, err)
		}
		found = addIfNew(found, b)
	}
	return found, nil
}

func sameValues(a, b spec.Boundary) bool {
	return slices.EqualFunc(a.Values, b.Values, func(x, y spec.Setting) bool { return x.Value.Cmp(y.Value) == 0 })
}

// boundary saturates as the statement allows, and again within the size limit if that is too much.
func (p *planner) boundary(s shape) (spec.Boundary, error) {
	p.capped, p.solvers = false, nil
	mark := p.model.Mark()
	if err := p.grow(s); err != nil {
		return spec.Boundary{}, err
	}
	limit := interval.Of(p.opts.MaxInputBytes)
	if limit.Less(p.MostBytes()) {
		p.model.Undo(mark)
		bytes := p.Bytes()
		p.model.Propagate()
		mark, p.capped = p.model.Mark(), true
		err := errInfeasible
		if p.model.Try(bytes, interval.AtMost(limit)) {
			err = p.grow(s)
		}
		if errors.Is(err, errInfeasible) {
			err = fmt.Errorf("%w of %d bytes", ErrTooLarge, p.opts.MaxInputBytes)
		}
		if err != nil {
			return spec.Boundary{}, err
		}
	}
	defer p.model.Undo(mark)
	p.remember(s)
	return spec.Boundary{Name: s.name, Values: p.settings(), Solver: p.solverName(), Capped: p.capped || p.Clipped}, nil
}

func (p *planner) settings() []spec.Setting {
	settings := make([]spec.Setting, len(p.bounded))
	for i, q := range p.bounded {
		settings[i] = spec.Setting{Variable: q.Name, Value: p.model.Range(q.Value).Hi.Big()}
	}
	return settings
}
