package statement

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"stab/dataset"
	"stab/dataset/textfile"
	"stab/stages"
	"stab/stages/parse"
	"stab/stages/spec"
)

const (
	// maxStatementFile is above the parser's own limit, whose refusal says more.
	maxStatementFile = 4 << 20
	maxInputFile     = 1 << 30
)

// readStatementFile reads one statement, and applies the override file at overridesPath, if any.
func readStatementFile(path, overridesPath string) (p dataset.Problem, reading parse.Result, err error) {
	if p.Statement, err = textfile.Read(path, maxStatementFile); err != nil {
		return p, reading, err
	}
	if strings.TrimSpace(p.Statement) == "" {
		return p, reading, fmt.Errorf("%s is empty", path)
	}
	p.ID = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	var correction *stages.Override
	if overridesPath != "" {
		if correction, err = stages.ReadOverride(overridesPath); err != nil {
			return p, reading, err
		}
	}
	if reading, err = stages.Parse(p, correction); err != nil {
		return p, reading, fmt.Errorf("%s: %w", path, err)
	}
	return p, reading, nil
}

// Validate checks an input against the statement in a file. overridesPath may be empty.
// It also returns the notes on how the statement was read.
func Validate(statementPath, overridesPath string, input io.Reader) (verdict spec.Verdict, notes []string, err error) {
	_, reading, err := readStatementFile(statementPath, overridesPath)
	if err != nil {
		return verdict, nil, err
	}
	validator, err := spec.NewValidator(reading.Spec)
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
	return validator.Check(content), reading.Spec.Notes, nil
}
