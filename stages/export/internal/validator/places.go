package validator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stab/stages/spec"
)

// scope is the stretches of the input over which a rule gathers values: each run of a repeat, if depth counts the
// repeats around it, or each of its passes, if depth counts it too.
type scope struct{ loop, depth int }

var wholeInput = scope{loop: -1}

func eachRun(loops []spec.Loop) scope {
	if len(loops) == 0 {
		return wholeInput
	}
	return scope{loops[len(loops)-1].ID, len(loops) - 1}
}

func eachPass(loops []spec.Loop) scope {
	if len(loops) == 0 {
		return wholeInput
	}
	return scope{loops[len(loops)-1].ID, len(loops)}
}

// scopeOf resolves the spec.Scope of a rule that gathers values where these variables are read.
func (c *compiler) scopeOf(per spec.Scope, sites ...variable) scope {
	common, together := sites[0].Repeats, true
	for _, v := range sites {
		shared := 0
		for shared < min(len(common), len(v.Repeats)) && common[shared].ID == v.Repeats[shared].ID {
			shared++
		}
		together, common = together && shared == len(common) && shared == len(v.Repeats), common[:shared]
	}
	switch {
	case per == spec.WholeInput:
		return wholeInput
	case per != "":
		return eachPass(c.variables[string(per)].Repeats)
	case together:
		return eachRun(common)
	}
	return eachPass(common)
}

// list names the list in which the reading notes the indices of each stretch.
func (c *compiler) list(s scope) string {
	if c.scopes[s] == "" {
		c.scopes[s] = c.claim(fmt.Sprint("blocks", len(c.scopes)+1))
		c.scopeNames = append(c.scopeNames, c.scopes[s])
	}
	return c.scopes[s]
}

// readings is the places at which some variables have values together.
type readings struct {
	// loop is empty if there is one place at most.
	loop       string
	conditions []string
	// last is the variable that is read last.
	last variable
}

func refsTo(names ...string) (refs []spec.Ref) {
	for _, name := range names {
		refs = append(refs, spec.Ref{Name: name})
	}
	return refs
}

// readingsOf goes through the readings of the deepest variable, or the runs of an array that is looked into.
func (c *compiler) readingsOf(refs []spec.Ref) (r readings) {
	var named, arrays []variable
	for _, ref := range refs {
		if ref.Aspect == spec.At {
			arrays = append(arrays, c.variables[ref.Name])
		} else {
			named = append(named, c.variables[ref.Name])
		}
	}
	depth, leader := 0, ""
	for _, v := range slices.SortedFunc(slices.Values(named), func(a, b variable) int { return cmp.Compare(a.position, b.position) }) {
		if r.last = v; len(v.Repeats) >= max(depth, 1) {
			depth, leader = len(v.Repeats), v.python
		}
	}
	for _, array := range arrays {
		if runs := eachRun(array.Repeats); runs.depth > depth {
			depth, leader = runs.depth, c.list(runs)
		}
	}
	if depth > 0 {
		r.loop = fmt.Sprintf("for %s in %s", c.key(depth), leader)
	}
	for _, v := range named {
		condition := c.tuple(len(v.Repeats)) + " in " + v.python
		if len(v.Repeats) == 0 {
			condition = v.python + " is not None"
		}
		if v.Choice != "" && v.python != leader && !slices.Contains(r.conditions, condition) {
			r.conditions = append(r.conditions, condition)
		}
	}
	return r
}

func (c *compiler) at(r readings, body func()) {
	c.block(r.loop, func() {
		heading := ""
		if len(r.conditions) > 0 {
			heading = "if " + strings.Join(r.conditions, " and ")
		}
		c.block(heading, body)
	})
}

func (c *compiler) require(rule spec.Constraint, test string) {
	c.line("require(%s, %s)", test, quoted(fmt.Sprintf("%.200s", rule)))
}

func (c *compiler) guard(exprs ...spec.Expr) string {
	if slices.ContainsFunc(exprs, c.mayLackValue) {
		return "with undecided_passes()"
	}
	return ""
}

// each makes a test at every reading of the expressions' variables.
func (c *compiler) each(rule spec.Constraint, test string, exprs ...spec.Expr) {
	c.at(c.readingsOf(spec.Refs(exprs...)), func() {
		c.block(c.guard(exprs...), func() { c.require(rule, test) })
	})
}

// source is a value to gather at some readings.
type source struct {
	readings
	value string
}

// gather makes a test on the list "values" of each stretch. It passes if one of exprs has no value.
func (c *compiler) gather(rule spec.Constraint, over scope, sources []source, test string, exprs ...spec.Expr) {
	isOnce := over == wholeInput || over.depth == 0 && sources[0].last.Choice == ""
	c.block(c.guard(exprs...), func() {
		target, heading := "values", ""
		if isOnce {
			c.line("values = []")
		} else {
			c.line("groups = {scope: [] for scope in %s}", c.list(over))
			target, heading = "groups["+c.tuple(over.depth)+"]", fmt.Sprintf("for %s, values in groups.items()", c.tuple(over.depth))
		}
		for _, s := range sources {
			c.at(s.readings, func() { c.line("%s.append(%s)", target, s.value) })
		}
		c.block(heading, func() { c.require(rule, test) })
	})
}
