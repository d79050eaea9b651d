package checkers

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"stab/dataset"
	"stab/stages/internal/compare"
	"stab/stages/internal/program"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

var limits = toolchains.Limits{CPU: 60 * time.Second, Memory: 4 << 30, Output: 16 << 20}

// The files in a checker's working folder.
const (
	inputFile, expectedFile, actualFile = "input.txt", "expected.txt", "actual.txt"
	feedbackFolder                      = "feedback/"
	messageFile                         = feedbackFolder + "judgemessage.txt"
)

// External is a problem's own checker, run in the sandbox. It is safe for concurrent use.
type External struct {
	dataset.Checker
	tools    *toolchains.Toolchains
	compiled toolchains.Program
	// verdicts are indexed by the hashes of the three texts, since programs often agree and runs are repeated.
	verdicts sync.Map
}

// Fault says why a problem's own checker cannot be used.
type Fault struct {
	Reason string
	// Unbuilt is set if it could not even be compiled.
	Unbuilt bool
}

// Open returns the problem's own checker or, if own is nil, the comparer. If the checker does not compile or does not
// accept the examples, the Fault says so, and the comparer then calls no differing answer wrong.
// An error means that the sandbox broke.
func Open(ctx context.Context, tools *toolchains.Toolchains, own *dataset.Checker, comparer Comparer, examples []spec.Example) (Checker, *Fault, error) {
	if own == nil {
		return comparer, nil, nil
	}
	e := &External{Checker: *own, tools: tools}
	fault, err := e.compile(ctx)
	unbuilt := fault != ""
	if err == nil && !unbuilt {
		fault, err = e.try(ctx, examples)
	}
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("the checker %s: %w", own.Name, err)
	case fault != "":
		comparer.ManyAnswers, comparer.AnyOrder = true, false
		return comparer, &Fault{fmt.Sprintf("the checker %s %s", own.Name, fault), unbuilt}, nil
	}
	return e, nil, nil
}

func (e *External) compile(ctx context.Context) (fault string, err error) {
	language := e.Language
	if language == dataset.Python2 { // Many such checkers run under Python 3 too.
		language = dataset.Python
	} else if !slices.Contains([]dataset.Language{dataset.Python, dataset.CPP, dataset.Java}, language) {
		return "is in a language that stab cannot run", nil
	}
	compiled, err := e.tools.Compile(ctx, language, e.Source)
	switch refusal, refused := errors.AsType[*toolchains.CompileError](err); {
	case refused && strings.Contains(refusal.Message, "testlib.h"):
		return "needs testlib.h, which stab does not ship; put it beside the checker's source and name that with --checker", nil
	case refused:
		return "does not compile: " + refusal.Message, nil
	case errors.Is(err, toolchains.ErrUnavailable):
		return "cannot be run: " + err.Error(), nil
	case err != nil:
		return "", err
	}
	e.compiled = program.WithArguments(compiled, e.commandLine())
	return "", nil
}

func (e *External) try(ctx context.Context, examples []spec.Example) (fault string, err error) {
	for i, example := range examples {
		if example.Output == "" {
			continue
		}
		if v, err := e.run(ctx, []byte(example.Input), []byte(example.Output), []byte(example.Output)); err != nil || v.Status != Accepted {
			return fmt.Sprintf("does not accept the output of example %d: %s", i+1, v.Reason), err
		}
	}
	return "", nil
}

func (e *External) commandLine() []string {
	switch e.Protocol {
	case dataset.ICPC:
		return append([]string{inputFile, expectedFile, feedbackFolder}, e.Arguments...)
	case dataset.Testlib:
		return []string{inputFile, actualFile, expectedFile}
	}
	return []string{inputFile, expectedFile, actualFile}
}

// Check implements Checker. A refusal counts only if the checker accepts the expected output on the same input.
func (e *External) Check(ctx context.Context, input, expected, actual []byte) (Verdict, error) {
	if bytes.Equal(expected, actual) {
		return Verdict{Status: Accepted}, nil
	}
	v, err := e.run(ctx, input, expected, actual)
	switch {
	case err != nil || v.Status == Accepted:
		return v, err
	case v.Status == Undecided && compare.Blank(actual) && !compare.Blank(expected):
		return Verdict{Wrong, "the output is empty"}, nil
	case v.Status == Undecided:
		return Verdict{Undecided, fmt.Sprintf("the checker %s failed: %s", e.Name, v.Reason)}, nil
	}
	if own, err := e.run(ctx, input, expected, expected); err != nil || own.Status != Accepted {
		return Verdict{Undecided, fmt.Sprintf("the checker %s does not accept the expected output itself: %s", e.Name, own.Reason)}, err
	}
	return Verdict{Wrong, fmt.Sprintf("the checker %s refuses it: %s", e.Name, v.Reason)}, nil
}

// CheckAlone judges an output with itself as the expected one, which can show that it is no answer at all.
func (e *External) CheckAlone(ctx context.Context, input, output []byte) (Verdict, error) {
	v, err := e.run(ctx, input, output, output)
	if v.Status != Accepted {
		v.Reason = fmt.Sprintf("the checker %s does not accept it: %s", e.Name, v.Reason)
	}
	return v, err
}

func (e *External) run(ctx context.Context, input, expected, actual []byte) (Verdict, error) {
	key := [...][sha256.Size]byte{sha256.Sum256(input), sha256.Sum256(expected), sha256.Sum256(actual)}
	if known, ok := e.verdicts.Load(key); ok {
		return known.(Verdict), nil
	}
	v, err := e.runAnew(ctx, input, expected, actual)
	if err == nil {
		e.verdicts.Store(key, v)
	}
	return v, err
}

func (e *External) runAnew(ctx context.Context, input, expected, actual []byte) (Verdict, error) {
	folder := toolchains.Folder{
		Files:   map[string][]byte{inputFile: input, expectedFile: expected, messageFile: nil},
		Collect: messageFile,
	}
	var stdin []byte
	if e.Protocol == dataset.ICPC {
		stdin = actual
	} else {
		folder.Files[actualFile] = actual
	}
	result, message, err := e.tools.RunIn(ctx, e.compiled, folder, stdin, limits)
	printed := lastLine(string(result.Stdout[max(0, len(result.Stdout)-1<<10):]))
	reason := cmp.Or(lastLine(string(message)), lastLine(result.Stderr), result.Reason, fmt.Sprintf("it exited with 0 and printed %q", printed))
	if result.Status != toolchains.OK && result.Status != toolchains.RuntimeError {
		return Verdict{Undecided, result.Reason}, err
	}
	if status := e.status(result, printed); status != Accepted {
		return Verdict{status, reason}, err
	}
	return Verdict{Status: Accepted}, err
}

// The exit statuses of ICPC output validators, which a converted testlib checker has too.
const icpcAccepted, icpcWrong = 42, 43

// testlibWrong are testlib's wrong answer, presentation error, trailing output and early end of the output.
var testlibWrong = []int{1, 2, 4, 8}

func (e *External) status(r toolchains.Result, printed string) Status {
	// An uncaught exception also exits with 1.
	crashed := strings.Contains(r.Stderr, "Traceback (most recent call last)") || strings.Contains(r.Stderr, "Exception in thread")
	switch {
	case r.ExitCode == icpcAccepted:
		return Accepted
	case r.ExitCode == icpcWrong:
		return Wrong
	case e.Protocol == dataset.ICPC || crashed:
		return Undecided
	case r.ExitCode == 1 || e.Protocol == dataset.Testlib && slices.Contains(testlibWrong, r.ExitCode):
		return Wrong
	case r.ExitCode != 0:
		return Undecided
	case e.Protocol == dataset.Testlib || printed == "":
		return Accepted
	}
	return scoreStatus(printed)
}

// scoreStatus reads what a script printed: a score out of 1 or 100, or a word.
func scoreStatus(printed string) Status {
	word := strings.Trim(strings.Fields(printed)[0], ":.,!")
	score, err := strconv.ParseFloat(word, 64)
	switch {
	case score == 1 || score == 100 || isAmong([]byte(word), "ok", "ac", "accepted", "correct", "true", "yes"):
		return Accepted
	case err == nil || isAmong([]byte(word), "wa", "wrong", "incorrect", "false", "no"):
		return Wrong
	}
	return Undecided
}

func lastLine(text string) string {
	text = strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD"))
	words := strings.FieldsFunc(text[strings.LastIndexByte(text, '\n')+1:], func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
	return fmt.Sprintf("%.200s", strings.Join(words, " "))
}
