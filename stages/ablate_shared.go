package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/spec"
)

// setting is the name under which the shared run records a variant's key.
func (v variant) setting() string { return "the digest of the settings of variant " + v.name }

// sameGenerator reports whether two generators need only one run between them.
func sameGenerator(a, b outputs.Generator) bool {
	return a.Kind == b.Kind && a.Source == b.Source && outputs.OrZero(a.Boundary) == outputs.OrZero(b.Boundary)
}

// poolStage is the shared run's synthesize: it gathers the variants' generators, each only once.
func (r *runner) poolStage() stage {
	s := stage{settings: settings{}}
	for _, v := range r.variation.pooled {
		s.settings[v.setting()] = v.key
	}
	s.run = func(ctx context.Context) error {
		lookups := make([]*outputs.Lookup[outputs.Generator], len(r.variation.pooled))
		for i, v := range r.variation.pooled {
			dir, err := outputs.Open(v.config.Out)
			if err != nil {
				return err
			}
			ledger, err := dir.Ledger(Synthesize)
			if err != nil {
				return err
			}
			lookups[i] = outputs.Generators.Lookup(ledger)
		}
		return r.forEach(ctx, fanOut{stage: Synthesize, task: func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
			var pool []outputs.Generator
			for i, lookup := range lookups {
				generators, err := lookup.Of(p.ID)
				if err != nil {
					return err
				}
				pool = addToPool(pool, r.variation.pooled[i].name, generators)
			}
			outputs.Generators.Add(rows, pool...)
			return nil
		}})
	}
	return s
}

func addToPool(pool []outputs.Generator, variant string, generators []outputs.Generator) []outputs.Generator {
	for _, g := range generators {
		if slices.ContainsFunc(pool, func(other outputs.Generator) bool { return sameGenerator(g, other) }) {
			continue
		}
		if g.Kind == outputs.KindGenerated {
			g.TestID = variant + "/" + g.TestID
		}
		pool = append(pool, g)
	}
	return pool
}

// lender reads the shared run for a variant's stage.
type lender struct {
	*earlier
	dir *outputs.Dir
}

type borrowing func(shared lender, own *earlier, id string, rows *outputs.Batch) error

// sharedStart is the setting that ties a variant's rows to the very results that they were taken from.
const sharedStart = "the start of the shared run's stage"

// borrowStage stands in for a variant's generate or measure, with its part of the shared run's results.
func (r *runner) borrowStage(name string, borrow borrowing) (stage, error) {
	dir, err := outputs.Open(r.variation.shared)
	if err != nil {
		return stage{}, err
	}
	shared, err := openEarlier(dir)
	if err != nil {
		return stage{}, err
	}
	ledger, err := dir.Ledger(name)
	if err != nil {
		return stage{}, err
	}
	failures, record := outputs.Failures.Lookup(ledger), dir.Manifest.Stages[name]
	s := stage{tools: record.Tools, settings: settings{
		"the digest of the shared run's settings": settingsKey(dir, name), sharedStart: record.Began,
	}}
	maps.Copy(s.settings, record.Settings)
	s.run = r.withEarlier(fanOut{stage: name}, func(_ context.Context, own *earlier, p dataset.Problem, rows *outputs.Batch) error {
		if !ledger.Has(p.ID) {
			return errPassedOver
		}
		failed, err := failures.Of(p.ID)
		if err = errors.Join(err, borrow(lender{shared, dir}, own, p.ID, rows)); err == nil && len(failed) > 0 {
			return giveUp(errors.New(failed[0].Reason))
		}
		return err
	})
	return s, nil
}

func (r *runner) borrowTests(shared lender, own *earlier, id string, rows *outputs.Batch) error {
	official, officialErr := shared.officialTests.Of(id)
	pool, poolErr := shared.madeTests(id)
	pooled, pooledErr := shared.generators.Of(id)
	generators, err := own.generators.Of(id)
	if err = errors.Join(officialErr, poolErr, pooledErr, err); err != nil {
		return err
	}
	if err := checkPooled(generators, pooled); err != nil {
		return err
	}
	outputs.OfficialTests.Add(rows, official...)
	for _, g := range generators {
		i := slices.IndexFunc(pool, func(t madeTest) bool { return sameGenerator(g, t.generator) })
		if i < 0 {
			continue // The shared run gave up on the problem.
		}
		test := pool[i].Test
		if test.TestID = g.TestID; test.SHA256 != nil {
			if err := r.dir.Inputs().Share(shared.dir.Inputs(), *test.SHA256); err != nil {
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

func (r *runner) borrowRuns(shared lender, own *earlier, id string, rows *outputs.Batch) error {
	solutions, solutionsErr := shared.solutions.Of(id)
	runs, runsErr := shared.runs.Of(id)
	answers, answersErr := shared.answers.Of(id)
	pool, poolErr := shared.madeTests(id)
	made, err := own.madeTests(id)
	if err = errors.Join(solutionsErr, runsErr, answersErr, poolErr, err); err != nil {
		return err
	}
	from, to := newLineUp(pool), newLineUp(made)
	outputs.Solutions.Add(rows, solutions...)
	for _, run := range runs {
		if run, ok := to.adopt(run, from); ok {
			outputs.Runs.Add(rows, run)
		}
	}
	for _, test := range to.generated {
		i := slices.IndexFunc(answers, func(a outputs.Answer) bool { return from.hashes[a.TestID] == test.hash() })
		if i < 0 {
			continue
		}
		answer := answers[i]
		if answer.TestID = test.TestID; answer.SHA256 != nil {
			if err := r.dir.ExpectedOutputs().Share(shared.dir.ExpectedOutputs(), *answer.SHA256); err != nil {
				return err
			}
		}
		outputs.Answers.Add(rows, answer)
	}
	return nil
}

// lineUp is a problem's made tests as measure sees them.
type lineUp struct {
	// generated is indexed by slot.
	generated []madeTest
	controls  []madeTest
	hashes    map[string]string
}

func newLineUp(tests []madeTest) lineUp {
	l := lineUp{hashes: map[string]string{}}
	for _, t := range tests {
		if l.hashes[t.TestID] = t.hash(); t.Kind == outputs.KindControl {
			l.controls = append(l.controls, t)
		} else {
			l.generated = append(l.generated, t)
		}
	}
	slices.SortFunc(l.generated, func(a, b madeTest) int { return cmp.Compare(a.TestID, b.TestID) })
	return l
}

// control is the zero test if t has none.
func (l lineUp) control(t madeTest) madeTest {
	if i := slices.IndexFunc(l.controls, func(c madeTest) bool { return c.boundary() == t.boundary() }); i >= 0 {
		return l.controls[i]
	}
	return madeTest{}
}

// adopt renames a run of the shared line-up as measure would have named it for l alone. It reports
// false if the run concerns only other variants.
func (l lineUp) adopt(run outputs.Run, shared lineUp) (outputs.Run, bool) {
	switch run.Kind {
	case outputs.RunGenerated, outputs.RunControl:
		for _, t := range slices.Concat(l.generated, l.controls) {
			if t.hash() == shared.hashes[run.TestID] {
				run.TestID, run.Kind = t.TestID, t.Kind
				return run, true
			}
		}
		return run, false
	case outputs.RunControlNull:
		test := shared.generated[*run.Slot]
		for slot, t := range l.generated {
			if t.Validity == string(spec.Valid) && t.hash() == test.hash() && l.control(t).hash() == shared.control(test).hash() {
				run.TestID, run.Slot = l.control(t).TestID, new(int64(slot))
				return run, true
			}
		}
		return run, false
	}
	return run, true
}
