package parse

import (
	"regexp"
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/spec"
)

var identifier = regexp.MustCompile(`[A-Za-z]\w*'*`)

// sharedNames finds the x' of one option that can be the x of another, since the same comparisons hold of both.
func sharedNames(l *layout.Layout, rules []spec.Rule) map[string]string {
	twins := l.Twins()
	if len(twins) == 0 {
		return nil
	}
	plain := func(name string) string {
		if first, ok := twins[name]; ok {
			return first
		}
		return name
	}
	limits := func(name string) (texts []string, comparable bool) {
		for _, rule := range rules {
			if !slices.Contains(spec.Names(rule.Constraint), name) {
				continue
			}
			if _, ok := rule.Constraint.(spec.Compare); !ok {
				return nil, false
			}
			texts = append(texts, identifier.ReplaceAllStringFunc(rule.Constraint.String(), plain))
		}
		return slices.Compact(slices.Sorted(slices.Values(texts))), true
	}
	shared := map[string]string{}
	for name, first := range twins {
		own, okOwn := limits(name)
		if other, ok := limits(first); ok && okOwn && slices.Equal(own, other) {
			shared[name] = first
		}
	}
	return shared
}
