package saturate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/search"
	"stab/stages/saturate/internal/translate"
	"stab/stages/spec"
)

// The reasons why a spec has no boundary. Saturate wraps them with the variables and rules at fault.
var (
	// ErrContradiction says that no input satisfies the rules.
	ErrContradiction = errors.New("contradictory constraints")
	// ErrTooLarge says that even the smallest input may not fit Options.MaxInputBytes.
	ErrTooLarge = errors.New("the smallest input exceeds the limit")
	// ErrBudget says that the search gave up before it had proved an optimum.
	ErrBudget = search.ErrBudget
	// ErrMalformed says that a rule names an unknown variable or has no exact integer form.
	ErrMalformed = translate.ErrMalformed
)

// errInfeasible is a contradiction whose rules have not been found yet.
var errInfeasible = errors.New("infeasible")

const (
	// maxQuoted and maxQuoteLength keep a message readable.
	maxQuoted      = 12
	maxQuoteLength = 120
	// maxTrials limits the search for the rules that contradict each other.
	maxTrials = 100
)

// explainContradiction drops every rule that the contradiction can do without, and names the rest.
func explainContradiction(ctx context.Context, s spec.Spec) error {
	for i := min(len(s.Rules), maxTrials) - 1; i >= 0 && ctx.Err() == nil; i-- {
		fewer := s
		fewer.Rules = slices.Delete(slices.Clone(s.Rules), i, i+1)
		if refute(ctx, fewer) {
			s = fewer
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	var names []string
	for _, rule := range s.Rules {
		names = append(names, spec.Names(rule.Constraint)...)
	}
	if names == nil {
		return fmt.Errorf("%w: a count in the format, or a rule without variables, cannot hold", ErrContradiction)
	}
	slices.Sort(names)
	return fmt.Errorf("%w on %s: %s", ErrContradiction, listNames(slices.Compact(names)), listRules(s.Rules))
}

// refute reports whether a spec is proved to have no input.
// A spec that cannot be translated or decided is not proved so.
func refute(ctx context.Context, s spec.Spec) bool {
	p, consistent, err := translate.Translate(s, DefaultMaxInputBytes, model.Budget/maxTrials)
	if !consistent {
		return err == nil
	}
	for _, group := range p.Model.Groups(nil) {
		if _, solvable, err := search.Maximize(ctx, p.Model, group, anySolution); !solvable {
			return err == nil
		}
	}
	return false
}

var anySolution = model.Goal{Scale: interval.One}

func openNames(p *translate.Problem) []string {
	var names []string
	for _, q := range p.Quantities {
		if !p.Model.Range(q.Value).Fixed() {
			names = append(names, q.Name)
		}
	}
	return names
}

func listNames(names []string) string { return shortList(names, ", ") }

func listRules(rules []spec.Rule) string {
	texts := make([]string, len(rules))
	for i, rule := range rules {
		if texts[i] = rule.Constraint.String(); len(texts[i]) > maxQuoteLength {
			texts[i] = strings.ToValidUTF8(texts[i][:maxQuoteLength], "") + "…"
		}
	}
	return shortList(texts, "; ")
}

func shortList(items []string, separator string) string {
	if len(items) > maxQuoted {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxQuoted], separator), len(items)-maxQuoted)
	}
	return strings.Join(items, separator)
}
