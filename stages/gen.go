package stages

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"stab/stages/centroids"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

const specFile = "spec.txt"

// Gen reads the statement in a file, describes on config.Progress how it was understood, and
// writes spec.txt, the generators and their inputs to config.Out. config.Overrides is one file.
func Gen(ctx context.Context, path string, config Config) (err error) {
	if err := config.check(); err != nil {
		return err
	}
	p, reading, err := readStatementFile(path, config.Overrides)
	if err != nil {
		return err
	}
	s := &services{Config: config}
	defer func() { err = errors.Join(err, s.close()) }()
	if err := s.claimOut(); err != nil {
		return err
	}
	a, err := s.author(ctx)
	if err != nil {
		return err
	}
	s.say("%s", reading.Spec)
	if err := s.writeSpec(reading.Spec); err != nil {
		return err
	}
	problem := synthesize.Problem{ID: p.ID, Statement: p.Statement, Spec: reading.Spec, Examples: reading.Examples}
	if problem.Boundaries, err = s.showBoundaries(ctx, reading); err != nil {
		return err
	}
	if problem.Scenarios, err = s.showScenarios(ctx, p.Statement); err != nil {
		return err
	}
	result, err := a.write(ctx, problem)
	if err != nil {
		return err
	}
	return s.writeTests(ctx, problem, result.Generators)
}

// claimOut makes the folder, and refuses to replace tests that are there.
func (s *services) claimOut() error {
	if err := os.MkdirAll(s.Out, 0o777); err != nil {
		return err
	}
	for _, pattern := range []string{"t[0-9][0-9].py", "t[0-9][0-9].in"} {
		found, err := fs.Glob(os.DirFS(s.Out), pattern)
		if err != nil {
			return err
		}
		if len(found) > 0 && !s.Overwrite {
			return fmt.Errorf("%s already has %s; choose another --out, or pass --overwrite", s.Out, found[0])
		}
	}
	return nil
}

// writeSpec never replaces a spec.txt that says something else, since users edit that file.
func (s *services) writeSpec(rules spec.Spec) error {
	path, text := filepath.Join(s.Out, specFile), rules.String()
	if existing, err := os.ReadFile(path); err == nil {
		if string(existing) != text {
			s.say("%s differs from this, and is left as it is.\n", path)
		}
		return nil
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

func (s *services) showBoundaries(ctx context.Context, reading parse.Result) ([]spec.Boundary, error) {
	options, err := s.saturateOptions(ctx)
	if err != nil {
		return nil, err
	}
	boundaries, err := findBoundaries(ctx, reading, options)
	switch {
	case errors.Is(err, errInteractive):
		return nil, err
	case isProblemFault(err) && s.usesModel():
		s.say("no boundary: %v", err)
		return nil, nil
	case isProblemFault(err):
		return nil, fmt.Errorf("%w; correct %s and pass it with --overrides, or use --model", err, filepath.Join(s.Out, specFile))
	}
	s.say("boundaries:")
	for _, b := range boundaries {
		var values []string
		for _, setting := range b.Values {
			values = append(values, fmt.Sprintf("%s = %s", setting.Variable, spec.Num{Value: new(big.Rat).SetInt(setting.Value)}))
		}
		if b.Capped {
			values = append(values, "capped by --max-input-bytes")
		}
		s.say("  %d %s: %s", b.Index, b.Name, strings.Join(values, ", "))
	}
	return boundaries, err
}

func (s *services) showScenarios(ctx context.Context, statement string) ([]string, error) {
	source, err := s.modelSource(ctx)
	var model *centroids.Model
	if err == nil && source.get != nil {
		model, err = source.get(ctx)
	}
	if err != nil {
		return nil, err
	}
	matcher, err := s.matcher(model)
	if err != nil {
		return nil, err
	}
	matches, err := matcher.Match(ctx, statement)
	var scenarios []string
	s.say("scenarios:")
	for _, m := range matches {
		scenarios = append(scenarios, m.Scenario)
		s.say("  %s: %s", m.Scenario, m.Evidence)
	}
	return scenarios, err
}

func (s *services) writeTests(ctx context.Context, p synthesize.Problem, generators []synthesize.Generator) error {
	bench, err := s.bench(ctx, p.Spec, p.Boundaries)
	if err != nil {
		return err
	}
	s.say("tests:")
	none := errors.New("no generator made an input that fits the statement")
	for _, g := range generators {
		if g.Kind != synthesize.Generated {
			continue
		}
		trial, _, err := bench.Try(ctx, g.Source)
		if err != nil {
			return err
		}
		path := filepath.Join(s.Out, g.TestID)
		if err := os.WriteFile(path+".py", []byte(g.Source), 0o666); err != nil {
			return err
		}
		verdict := strings.TrimSuffix(fmt.Sprintf("%s: %s", trial.Verdict.Validity, trial.Verdict.Reason), ": ")
		if trial.Verdict.Validity == spec.Invalid { // It must not be mistaken for a test, nor an older input for its own.
			s.say("  %s.py  %s, %s", path, g.Construction, verdict)
			err = os.RemoveAll(path + ".in")
		} else {
			s.say("  %s.in  %d bytes, %s, %s", path, len(trial.Input), g.Construction, verdict)
			none, err = nil, os.WriteFile(path+".in", trial.Input, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return none
}
