// Package statement holds the commands that work on one statement file: gen and validate.
package statement

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"stab/outputs"
	"stab/stages"
	"stab/stages/generate"
	"stab/stages/internal/engine"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

const specFile = "spec.txt"

// generation is one invocation of Gen.
type generation struct{ *stages.Pipeline }

// Gen reads a statement file or a package, describes on config.Progress how it was understood, and
// writes spec.txt, the generators and their inputs to config.Out. config.Overrides is one file.
func Gen(ctx context.Context, path string, config stages.Config) (err error) {
	if err := config.Check(); err != nil {
		return err
	}
	p, reading, err := Read(path, config.Overrides)
	if err != nil {
		return err
	}
	g := generation{stages.New(config)}
	defer func() { err = errors.Join(err, g.Close()) }()
	if err := g.claimOut(); err != nil {
		return err
	}
	if err := g.OpenSynthesizer(ctx); err != nil {
		return err
	}
	if call, err := g.Propose(ctx, p.Statement, &reading); err != nil {
		return err
	} else if call != nil && call.Detail != nil {
		g.Say("the model's format was not taken: %s", *call.Detail)
	}
	g.Say("%s", reading.Spec)
	g.showSentences(reading.Sentences)
	if err := g.writeSpec(reading.Spec); err != nil {
		return err
	}
	problem := synthesize.Problem{ID: p.ID, Statement: p.Statement, Spec: reading.Spec, Examples: reading.Examples}
	if problem.Boundaries, err = g.showBoundaries(ctx, reading); err != nil {
		return err
	}
	if problem.Scenarios, err = g.showScenarios(ctx, p.Statement); err != nil {
		return err
	}
	checker, err := g.Checker(ctx, p, reading)
	if err != nil {
		return err
	}
	for _, note := range checker.Notes() {
		g.Say("warning: %s", note)
	}
	result, err := g.Synthesize(ctx, problem, checker.Validators)
	if err != nil {
		return err
	}
	return g.writeTests(ctx, checker, problem.Boundaries, result.Generators)
}

// claimOut makes the folder, and refuses to replace tests that are there.
func (g generation) claimOut() error {
	if err := os.MkdirAll(g.Out, 0o777); err != nil {
		return err
	}
	for _, pattern := range []string{"t[0-9][0-9].py", "t[0-9][0-9].in"} {
		found, err := fs.Glob(os.DirFS(g.Out), pattern)
		if err != nil {
			return err
		}
		if len(found) > 0 && !g.Overwrite {
			return fmt.Errorf("%s already has %s; choose another --out, or pass --overwrite", g.Out, found[0])
		}
	}
	return nil
}

// writeSpec never replaces a spec.txt that says something else, since users edit that file.
func (g generation) writeSpec(rules spec.Spec) error {
	path, text := filepath.Join(g.Out, specFile), rules.String()
	if existing, err := os.ReadFile(path); err == nil {
		if string(existing) != text {
			g.Say("%s differs from this, and is left as it is.\n", path)
		}
		return nil
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

func (g generation) showSentences(sentences []spec.Sentence) {
	if len(sentences) == 0 {
		return
	}
	g.Say("sentences:")
	for _, s := range sentences {
		g.Say("  %-10s  %s", s.Standing, s.Text)
	}
	g.Say("")
}

func (g generation) showBoundaries(ctx context.Context, reading parse.Result) ([]spec.Boundary, error) {
	boundaries, err := g.Saturate(ctx, reading)
	switch {
	case errors.Is(err, stages.ErrInteractive), err != nil && !engine.IsProblemFault(err):
		return nil, err
	case engine.IsProblemFault(err) && g.UsesModel():
		g.Say("no boundary: %v", err)
		return nil, nil
	case engine.IsProblemFault(err):
		return nil, fmt.Errorf("%w; correct %s and pass it with --overrides, or use --model", err, filepath.Join(g.Out, specFile))
	}
	g.Say("boundaries:")
	for _, b := range boundaries {
		var values []string
		for _, setting := range b.Values {
			values = append(values, fmt.Sprintf("%s = %s", setting.Variable, spec.Num{Value: new(big.Rat).SetInt(setting.Value)}))
		}
		if b.Capped {
			values = append(values, "capped by --max-input-bytes")
		}
		g.Say("  %d %s: %s", b.Index, b.Name, strings.Join(values, ", "))
	}
	return boundaries, nil
}

func (g generation) showScenarios(ctx context.Context, statement string) ([]string, error) {
	matches, err := g.Retrieve(ctx, statement)
	if err != nil {
		return nil, err
	}
	var scenarios []string
	g.Say("scenarios:")
	for _, m := range matches {
		scenarios = append(scenarios, m.Scenario)
		g.Say("  %s: %s", m.Scenario, m.Evidence)
	}
	return scenarios, nil
}

func (g generation) writeTests(ctx context.Context, checker generate.Checker, boundaries []spec.Boundary, generators []synthesize.Generator) error {
	bench, err := g.Bench(ctx, checker, boundaries)
	if err != nil {
		return err
	}
	g.Say("tests:")
	none := errors.New("no generator made an input that was accepted")
	for _, generator := range generators {
		if generator.Kind != synthesize.Generated {
			continue
		}
		trial, _, err := bench.Try(ctx, generator.Source)
		if err != nil {
			return err
		}
		path := filepath.Join(g.Out, generator.TestID)
		if err := os.WriteFile(path+".py", []byte(generator.Source), 0o666); err != nil {
			return err
		}
		verdict := strings.TrimSuffix(fmt.Sprintf("%s: %s", trial.Verdict.Validity, trial.Verdict.Reason), ": ")
		if trial.By == outputs.ByValidator && trial.Verdict.Validity == spec.Valid {
			verdict = "by the validator, " + verdict
		}
		if trial.Verdict.Validity == spec.Invalid { // It must not be mistaken for a test, nor an older input for its own.
			g.Say("  %s.py  %s, %s", path, generator.Construction, verdict)
			err = os.RemoveAll(path + ".in")
		} else {
			g.Say("  %s.in  %d bytes, %s, %s", path, len(trial.Input), generator.Construction, verdict)
			none, err = nil, os.WriteFile(path+".in", trial.Input, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return none
}
