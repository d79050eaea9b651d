package statement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"stab/dataset"
	"stab/dataset/textfile"
	"stab/outputs"
	"stab/stages"
	"stab/stages/call"
	"stab/stages/internal/overrides"
	"stab/stages/parse"
	"stab/stages/spec"
)

const (
	// maxStatementFile is above the parser's own limit, whose refusal says more.
	maxStatementFile = 4 << 20
	maxInputFile     = 1 << 30
)

// readProblem reads a package, or a statement file.
func readProblem(path string) (p dataset.Problem, err error) {
	if dataset.IsPackage(path) {
		return dataset.ReadPackage(path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return p, fmt.Errorf("%s is a folder, and no problem package: it has no problem.yaml, problem.xml or folder for the statement", path)
	}
	if p.Statement, err = textfile.Read(path, maxStatementFile); err == nil && strings.TrimSpace(p.Statement) == "" {
		err = fmt.Errorf("%s is empty", path)
	}
	if function, ok := call.Recognise(p.Statement); ok {
		p.Function, p.StarterCode, p.ImplicitImports = cmp.Or(function, dataset.AnyFunction), call.Stub(p.Statement), true
	}
	p.ID = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return p, err
}

// Read reads one problem, and applies the override file at overridesPath, if any.
func Read(path, overridesPath string) (p dataset.Problem, reading parse.Result, err error) {
	if p, err = readProblem(path); err != nil {
		return p, reading, err
	}
	var correction *overrides.Override
	if overridesPath != "" {
		if correction, err = overrides.Read(overridesPath); err != nil {
			return p, reading, err
		}
	}
	if reading, err = stages.Parse(p, correction); err != nil {
		return p, reading, fmt.Errorf("%s: %w", path, err)
	}
	return p, reading, nil
}

// Validate checks an input against a statement file or a package. Of config it uses Overrides, Validator and the
// sandbox's settings. It also returns the notes on how the statement was read, and on who decided.
func Validate(ctx context.Context, path string, input io.Reader, config stages.Config) (verdict spec.Verdict, notes []string, err error) {
	if err := config.CheckChoices(); err != nil {
		return verdict, nil, err
	}
	problem, reading, err := Read(path, config.Overrides)
	if err != nil {
		return verdict, nil, err
	}
	p := stages.New(config)
	defer func() { err = errors.Join(err, p.Close()) }()
	checker, err := p.Checker(ctx, problem, reading)
	if err != nil {
		return verdict, nil, err
	}
	// The bytes are judged as they are, since that is how a solution would get them.
	content, err := io.ReadAll(io.LimitReader(input, maxInputFile+1))
	if err != nil {
		return verdict, nil, fmt.Errorf("reading the input: %w", err)
	}
	if len(content) > maxInputFile {
		return verdict, nil, fmt.Errorf("the input is over %d MiB", maxInputFile>>20)
	}
	verdict, by, err := checker.Check(ctx, content)
	if notes = append(checker.Notes(), reading.Spec.Notes...); by == outputs.ByValidator {
		notes = append(notes, "decided by the problem's validator")
		if own := checker.Reading.Check(content); own.Validity == spec.Invalid && verdict.Validity == spec.Valid {
			notes = append(notes, "the validator allows more than the statement as it was read: "+own.Reason)
		}
	}
	return verdict, notes, err
}
