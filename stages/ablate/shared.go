package ablate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/engine"
	"stab/stages/internal/pairing"
	"stab/stages/internal/results"
	"stab/stages/spec"
)

// setting is the name under which the shared run records a variant's key.
func (v variant) setting() string { return "the digest of the settings of variant " + v.name }

// sameGenerator reports whether two generators need only one run between them.
func sameGenerator(a, b outputs.Generator) bool {
	return a.Kind == b.Kind && a.Source == b.Source && outputs.OrZero(a.Boundary) == outputs.OrZero(b.Boundary)
}

// pool stands in for the shared run's synthesize: it gathers the variants' generators, each only once.
func (a *ablationState) pool(context.Context) (engine.Work, error) {
	work := engine.Work{Settings: engine.Settings{}}
	for _, v := range a.variants {
		work.Settings[v.setting()] = v.key
	}
	work.Run = func(ctx context.Context, r *engine.Runner) error {
		written := make([]*results.Results, len(a.variants))
		for i, v := range a.variants {
			var err error
			if written[i], err = openResults(v.config.Out); err != nil {
				return err
			}
		}
		return r.ForEach(ctx, engine.FanOut{Stage: outputs.StageSynthesize, Task: func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
			var pool []outputs.Generator
			for i, v := range a.variants {
				generators, err := written[i].Generators.Of(p.ID)
				if err != nil {
					return err
				}
				pool = addToPool(pool, v.name, generators)
			}
			outputs.Generators.Add(rows, pool...)
			return nil
		}})
	}
	return work, nil
}

func openResults(path string) (*results.Results, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return nil, err
	}
	return results.Open(dir)
}

func addToPool(pool []outputs.Generator, variant string, generators []outputs.Generator) []outputs.Generator {
	for _, g := range generators {
		if slices.ContainsFunc(pool, func(other outputs.Generator) bool { return sameGenerator(g, other) }) {
			continue
		}
		if g.Kind == outputs.KindGenerated || slices.ContainsFunc(pool, func(other outputs.Generator) bool { return other.TestID == g.TestID }) {
			g.TestID = variant + "/" + g.TestID
		}
		pool = append(pool, g)
	}
	return pool
}

// borrowing copies a problem's rows from the shared run to a variant.
type borrowing func(shared, own *results.Results, id string, rows *outputs.Batch) error

// sharedStart is the setting that ties a variant's rows to the very results that they were taken from.
const sharedStart = "the start of the shared run's stage"

// borrow stands in for a variant's generate or measure, with its part of the shared run's results.
func (a *ablationState) borrow(name string, copyRows borrowing, repair func(context.Context, *engine.Runner) error) (engine.Work, error) {
	shared, err := openResults(outputs.SharedPath(a.Out))
	if err != nil {
		return engine.Work{}, err
	}
	dir := shared.Dir
	ledger, err := dir.Ledger(name)
	if err != nil {
		return engine.Work{}, err
	}
	failures, record := outputs.Failures.Lookup(ledger), dir.Manifest.Stages[name]
	work := engine.Work{Tools: record.Tools, Repair: repair, Settings: engine.Settings{
		"the digest of the shared run's settings": settingsKey(dir, name), sharedStart: record.Began,
	}}
	maps.Copy(work.Settings, record.Settings)
	work.Run = stages.ForEach(engine.FanOut{Stage: name}, func(_ context.Context, own *results.Results, p dataset.Problem, rows *outputs.Batch) error {
		if !ledger.Has(p.ID) {
			return engine.ErrSkipped
		}
		failed, err := failures.Of(p.ID)
		if err = errors.Join(err, copyRows(shared, own, p.ID, rows)); err == nil && len(failed) > 0 {
			return engine.ProblemFault(errors.New(failed[0].Reason))
		}
		return err
	})
	return work, nil
}

func borrowTests(shared, own *results.Results, id string, rows *outputs.Batch) error {
	official, officialErr := shared.OfficialTests.Of(id)
	pool, poolErr := shared.MadeTests(id)
	pooled, pooledErr := shared.Generators.Of(id)
	generators, err := own.Generators.Of(id)
	if err = errors.Join(officialErr, poolErr, pooledErr, err); err != nil {
		return err
	}
	if err := checkPooled(generators, pooled); err != nil {
		return err
	}
	outputs.OfficialTests.Add(rows, official...)
	for _, g := range generators {
		i := slices.IndexFunc(pool, func(t results.MadeTest) bool { return sameGenerator(g, t.Generator) })
		if i < 0 {
			continue // The shared run failed on the problem.
		}
		test := pool[i].Test
		if test.TestID = g.TestID; test.SHA256 != nil {
			if err := own.Dir.Inputs().Share(shared.Dir.Inputs(), *test.SHA256); err != nil {
				return err
			}
		}
		outputs.Tests.Add(rows, test)
	}
	return nil
}

// checkPooled catches generators that were written again under the same settings, as a model may, and came
// out otherwise. The shared run has no timings for them, so they would pass for misses.
func checkPooled(generators, pooled []outputs.Generator) error {
	for _, g := range generators {
		if !slices.ContainsFunc(pooled, func(other outputs.Generator) bool { return sameGenerator(g, other) }) {
			return fmt.Errorf("generator %s of %s has changed since the shared run took it, so the variants cannot be compared; choose another --out",
				g.TestID, g.ProblemID)
		}
	}
	return nil
}

func borrowRuns(shared, own *results.Results, id string, rows *outputs.Batch) error {
	solutions, solutionsErr := shared.Solutions.Of(id)
	runs, runsErr := shared.Runs.Of(id)
	answers, answersErr := shared.Answers.Of(id)
	pool, poolErr := shared.MadeTests(id)
	made, err := own.MadeTests(id)
	if err = errors.Join(solutionsErr, runsErr, answersErr, poolErr, err); err != nil {
		return err
	}
	from, to := newTestSet(pool), newTestSet(made)
	outputs.Solutions.Add(rows, solutions...)
	for _, run := range runs {
		if run, ok := to.adopt(run, from); ok {
			outputs.Runs.Add(rows, run)
		}
	}
	for _, test := range to.generated {
		i := slices.IndexFunc(answers, func(a outputs.Answer) bool { return from.hashes[a.TestID] == test.Hash() })
		if i < 0 {
			continue
		}
		answer := answers[i]
		if answer.TestID = test.TestID; answer.SHA256 != nil {
			if err := own.Dir.ExpectedOutputs().Share(shared.Dir.ExpectedOutputs(), *answer.SHA256); err != nil {
				return err
			}
		}
		outputs.Answers.Add(rows, answer)
	}
	return nil
}

// testSet is a problem's made tests as measure sees them.
type testSet struct {
	// generated is indexed by slot.
	generated []results.MadeTest
	controls  []results.MadeTest
	hashes    map[string]string
}

func newTestSet(tests []results.MadeTest) testSet {
	s := testSet{hashes: map[string]string{}}
	for _, t := range tests {
		if s.hashes[t.TestID] = t.Hash(); t.Kind == outputs.KindGenerated {
			s.generated = append(s.generated, t)
		} else if t.Kind == outputs.KindControl && t.Validity != string(spec.Invalid) {
			s.controls = append(s.controls, t)
		}
	}
	slices.SortFunc(s.generated, func(a, b results.MadeTest) int { return cmp.Compare(a.TestID, b.TestID) })
	return s
}

// control is the zero test if t has none.
func (s testSet) control(t results.MadeTest) results.MadeTest {
	control, _ := pairing.Control(t, s.controls)
	return control
}

// adopt renames a run of the shared test set as measure would have named it for s alone. It reports
// false if the run concerns only other variants.
func (s testSet) adopt(run outputs.Run, shared testSet) (outputs.Run, bool) {
	switch run.Kind {
	case outputs.RunGenerated, outputs.RunControl:
		for _, t := range slices.Concat(s.generated, s.controls) {
			if t.Hash() == shared.hashes[run.TestID] {
				run.TestID, run.Kind = t.TestID, t.Kind
				return run, true
			}
		}
		return run, false
	case outputs.RunControlNull:
		test := shared.generated[*run.Slot]
		for slot, t := range s.generated {
			if t.Validity == string(spec.Valid) && t.Hash() == test.Hash() && s.control(t).Hash() == shared.control(test).Hash() {
				run.TestID, run.Slot = s.control(t).TestID, new(int64(slot))
				return run, true
			}
		}
		return run, false
	}
	return run, true
}
