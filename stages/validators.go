package stages

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset"
	"stab/stages/internal/engine"
	"stab/stages/internal/validators"
	"stab/stages/spec"
)

// userValidators are those of --validator, by problem id. The empty id stands for every problem.
type userValidators map[string]dataset.Validator

// readValidators reads one program for all problems or, where the folder's entries are named after problems, one for each.
func (p *Pipeline) readValidators(ctx context.Context) (err error) {
	if p.Validator == "" || p.validators != nil {
		return nil
	}
	paths := map[string]string{}
	entries, _ := os.ReadDir(p.Validator) // A file has none.
	for _, entry := range entries {
		paths[strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))] = filepath.Join(p.Validator, entry.Name())
	}
	unused := slices.Collect(maps.Keys(paths))
	if p.Problems != nil && len(paths) > 0 {
		if unused, err = p.Problems.Lacks(ctx, unused); err != nil {
			return err
		}
	}
	if maps.DeleteFunc(paths, func(id, _ string) bool { return slices.Contains(unused, id) }); len(paths) == 0 {
		paths[""] = p.Validator
	}
	all := userValidators{}
	for id, path := range paths {
		if all[id], err = dataset.ReadValidator(path); err != nil {
			return fmt.Errorf("--validator: %w", err)
		}
	}
	p.validators = all
	return nil
}

func (u userValidators) digest() string {
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(u)) {
		parts = append(parts, id, u[id].Source)
	}
	return engine.Digest(parts...)
}

// Validators starts those of one problem: the user's, or else its package's. It is nil if there are none.
// One of the user's that does not work is an engine.ProblemFault.
func (p *Pipeline) Validators(ctx context.Context, problem dataset.Problem, examples []spec.Example) (*validators.Set, error) {
	if err := p.readValidators(ctx); err != nil {
		return nil, err
	}
	own, given := p.validators[problem.ID]
	if !given {
		own, given = p.validators[""]
	}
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
