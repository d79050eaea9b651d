package grade

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"stab/dataset"
	"stab/dataset/pysource"
	"stab/outputs"
	"stab/stages/internal/program"
	"stab/stages/internal/reply"
	"stab/stages/internal/toolchains"
)

// refusal says why a candidate reaches no test.
type refusal struct {
	verdict, reason string
	timeout         bool
}

func (r *refusal) Error() string { return r.reason }

// executable is a compiled candidate.
type executable struct{ *program.Program }

func isRefusal(err error) bool {
	_, refused := errors.AsType[*refusal](err)
	return refused
}

// compile returns a *refusal for a fault of the candidate. Only a text that does not compile is taken for a model's
// reply, since a program may have a fence in a string.
func (g Grader) compile(ctx context.Context, p Problem, c Candidate) (executable, error) {
	prog, err := g.compileSource(ctx, p, c)
	if found := reply.Program(c.Source, p.Function); isRefusal(err) && found != c.Source {
		c.Source = found
		return g.compileSource(ctx, p, c)
	}
	return prog, err
}

func (g Grader) compileSource(ctx context.Context, p Problem, c Candidate) (executable, error) {
	python := c.Language == dataset.Python
	wrapped := python && g.Comparer == APPS && !p.CallBased()
	source := strings.TrimPrefix(c.Source, "\uFEFF")
	if _, whole := pysource.FindSignature(source, p.Function); p.Benchmark == dataset.HumanEval && (c.Completion || !whole) {
		source = p.StarterCode + source
	}
	var (
		compiled toolchains.Program
		err      error
	)
	if wrapped {
		compiled, err = g.compileWrapped(ctx, source)
	} else {
		compiled, err = g.Tools.Compile(ctx, c.Language, source)
	}
	if fault, ok := errors.AsType[*toolchains.CompileError](err); ok {
		err = &refusal{verdict: outputs.VerdictSyntaxError, reason: fault.Message}
	} else if err == nil && p.CallBased() && !python {
		err = &refusal{verdict: outputs.VerdictLoadError, reason: "a call-based problem needs a Python program"}
	}
	prepare := program.For
	if g.Comparer == APPS {
		prepare = program.ForAPPS
	}
	prog := prepare(g.Tools, compiled, p.Problem)
	prog.Typed = true
	return executable{prog}, err
}

// compileWrapped does not blame the syntax of a program that only the wrapping breaks.
func (g Grader) compileWrapped(ctx context.Context, source string) (toolchains.Program, error) {
	compiled, err := g.Tools.Compile(ctx, dataset.Python, wrap(source))
	if fault, ok := errors.AsType[*toolchains.CompileError](err); ok {
		if _, err = g.Tools.Compile(ctx, dataset.Python, source); err == nil {
			err = &refusal{verdict: outputs.VerdictLoadError, reason: "once wrapped in a function: " + fault.Message}
		}
	}
	return compiled, err
}

var leadingLine = regexp.MustCompile(`^(import |from |\s*(#|$))`)

// wrap puts all but a program's leading imports into the function "code", as APPS does.
func wrap(source string) string {
	var b strings.Builder
	indent := ""
	for line := range strings.SplitSeq(source, "\n") {
		if indent == "" && !leadingLine.MatchString(line) {
			b.WriteString("def code():\n")
			indent = "\t"
		}
		b.WriteString(indent + line + "\n")
	}
	if indent == "" {
		b.WriteString("def code(): pass\n")
	}
	return b.String()
}

// execution is one run of a program.
type execution struct {
	toolchains.Result
	// loaded is false when it ended in its imports, or before its function was called.
	loaded bool
}

func (p executable) run(ctx context.Context, input []byte, limits toolchains.Limits, answered bool) (execution, error) {
	result, err := p.RunOn(ctx, input, limits, answered)
	return execution{result, p.Loaded()}, err
}

var noModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(\w+)`)

// missingModule names the module whose absence a failure's reason shows, if any.
func missingModule(reason string) string {
	if match := noModule.FindStringSubmatch(reason); match != nil {
		return match[1]
	}
	if strings.Contains(reason, "NameError: name 'np' is not defined") {
		return "numpy"
	}
	return ""
}
