// Package validators runs a problem's own input validators in the sandbox.
package validators

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"stab/dataset"
	"stab/stages/internal/program"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

//go:embed scripts/checktestdata.py
var checktestdata string

// acceptStatus is the exit status by which an ICPC validator accepts.
const acceptStatus = 42

var limits = toolchains.Limits{CPU: 60 * time.Second, Memory: 4 << 30, Output: 16 << 20}

// nonsense is no input of any problem, so a validator that takes it checks nothing.
const nonsense = "\x01\x7f !? \n\n\t\x02"

// Set is the validators of one problem that have been shown to work. It is for one goroutine. A nil Set has none.
type Set struct {
	tools  *toolchains.Toolchains
	usable []validator
	// Unusable says why each of the others cannot be trusted.
	Unusable []string
	// group is the group of tests whose arguments accepted last, which is tried first.
	group, groups int
}

type validator struct {
	dataset.Validator
	compiled toolchains.Program
}

// Open compiles the validators, and keeps those that accept the examples and refuse nonsense.
// An error means that the sandbox broke.
func Open(ctx context.Context, tools *toolchains.Toolchains, all []dataset.Validator, examples []spec.Example) (*Set, error) {
	set := &Set{tools: tools, groups: 1}
	for _, v := range all {
		set.groups = max(set.groups, len(v.Arguments))
	}
	for _, v := range all {
		ready := validator{Validator: v}
		switch fault, err := set.try(ctx, &ready, examples); {
		case err != nil:
			return nil, fmt.Errorf("the validator %s: %w", v.Name, err)
		case fault != "":
			set.Unusable = append(set.Unusable, fmt.Sprintf("the validator %s %s", v.Name, fault))
		default:
			set.usable = append(set.usable, ready)
		}
	}
	return set, nil
}

// try returns what is wrong with a validator, if anything.
func (s *Set) try(ctx context.Context, v *validator, examples []spec.Example) (fault string, err error) {
	language, source := v.Language, v.Source
	switch language {
	case dataset.UnknownLanguage:
		return "is in a language that stab cannot run", nil
	case dataset.Python2: // Many such validators run under Python 3 too.
		language = dataset.Python
	case dataset.Checktestdata:
		quoted, _ := json.Marshal(source) // A JSON string is a Python one too.
		language, source = dataset.Python, fmt.Sprintf("%s\n\nmain(%s)\n", checktestdata, quoted)
	}
	v.compiled, err = s.tools.Compile(ctx, language, source)
	if refusal, ok := errors.AsType[*toolchains.CompileError](err); ok {
		return "does not compile: " + refusal.Message, nil
	} else if errors.Is(err, toolchains.ErrUnavailable) {
		return "cannot be run: " + err.Error(), nil
	} else if err != nil {
		return "", err
	}
	// Some validators exit with 0 on what they refuse, and with 42 on the rest.
	if result, err := s.run(ctx, *v, 0, []byte(nonsense)); err != nil || result.ExitCode == acceptStatus {
		return "accepts any input", err
	} else if result.ExitCode == 0 {
		v.ZeroAccepts = false
	}
	alone := Set{tools: s.tools, usable: []validator{*v}, groups: s.groups}
	for i, example := range examples {
		if verdict, err := alone.judge(ctx, []byte(example.Input)); err != nil || verdict.Validity != spec.Valid {
			return fmt.Sprintf("does not accept example %d: %s", i+1, verdict.Reason), err
		}
	}
	return "", nil
}

func (s *Set) run(ctx context.Context, v validator, group int, input []byte) (toolchains.Result, error) {
	var arguments []string
	if group < len(v.Arguments) && v.Language != dataset.Checktestdata {
		arguments = v.Arguments[group]
	}
	compiled := program.WithArguments(v.compiled, arguments)
	return (&program.Program{Tools: s.tools, Program: compiled, RetryWhenStarved: true}).RunOn(ctx, input, limits, true)
}

// Decides reports whether the validators can call an input valid.
func (s *Set) Decides() bool { return s != nil && len(s.usable) > 0 && len(s.Unusable) == 0 }

// Judge gives the last word on an input, of which the statement's reading said own. It reports whether the validators decided.
// They cannot call an input valid if one of them is unusable, or ran out of time or memory.
func (s *Set) Judge(ctx context.Context, input []byte, own spec.Verdict) (verdict spec.Verdict, decided bool, err error) {
	if s == nil || len(s.usable) == 0 {
		return own, false, nil
	}
	verdict, err = s.judge(ctx, input)
	switch {
	case err != nil:
		return own, false, err
	case verdict.Validity == spec.Invalid, verdict.Validity == spec.Valid && len(s.Unusable) == 0:
		return verdict, true, nil
	case verdict.Validity == spec.Unchecked && own.Validity == spec.Valid:
		return verdict, false, nil
	}
	return own, false, nil
}

// judge accepts an input that every validator accepts with the arguments of some one group of tests.
func (s *Set) judge(ctx context.Context, input []byte) (spec.Verdict, error) {
	var refusals []spec.Verdict
	for i := range s.groups {
		group := (s.group + i) % s.groups
		verdict, err := s.judgeAs(ctx, group, input)
		if err != nil || verdict.Validity == spec.Valid {
			s.group = group
			return verdict, err
		}
		refusals = append(refusals, verdict)
	}
	// The same reason is given whichever group was tried first.
	return slices.MaxFunc(refusals, func(a, b spec.Verdict) int {
		return cmp.Or(cmp.Compare(a.Validity, b.Validity), cmp.Compare(a.Reason, b.Reason))
	}), nil
}

func (s *Set) judgeAs(ctx context.Context, group int, input []byte) (spec.Verdict, error) {
	for _, v := range s.usable {
		switch result, err := s.run(ctx, v, group, input); {
		case err != nil:
			return spec.Verdict{}, err
		case result.Status != toolchains.OK && result.Status != toolchains.RuntimeError:
			return spec.Verdict{Validity: spec.Unchecked, Reason: fmt.Sprintf("the validator %s gave no verdict: %s", v.Name, result.Reason)}, nil
		case result.ExitCode != acceptStatus && (result.ExitCode != 0 || !v.ZeroAccepts):
			return spec.Verdict{Validity: spec.Invalid, Reason: fmt.Sprintf("the validator %s refuses it: %s", v.Name, complaint(result))}, nil
		}
	}
	return spec.Verdict{Validity: spec.Valid}, nil
}

// complaint is the last line that a validator printed.
func complaint(r toolchains.Result) string {
	text := cmp.Or(strings.TrimSpace(r.Stderr), strings.TrimSpace(string(r.Stdout[max(0, len(r.Stdout)-1<<10):])), r.Reason, "it exited with 0, and only 42 accepts")
	return fmt.Sprintf("%.200s", strings.Join(strings.FieldsFunc(text[strings.LastIndexByte(text, '\n')+1:], func(c rune) bool { return c <= ' ' }), " "))
}
