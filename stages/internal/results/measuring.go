package results

import (
	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/measure"
	"stab/stages/spec"
)

// ToMeasure also takes a problem that got no test, since its slots count as misses.
func (r *Results) ToMeasure(p dataset.Problem) (measure.Problem, error) {
	reading, err := r.Reading(p.ID)
	if err != nil && !engine.IsProblemFault(err) {
		return measure.Problem{}, err
	}
	problem := measure.Problem{Problem: WithExamples(p, reading.Examples), Task: reading.Task, Examples: reading.Examples}
	if problem.Audit, err = r.Audit(p.ID); err != nil {
		return measure.Problem{}, err
	}
	if problem.Searched, err = r.Searched(p.ID); err != nil {
		return measure.Problem{}, err
	}
	made, err := r.MadeTests(p.ID)
	for _, t := range made {
		problem.Made = append(problem.Made, measure.Test{
			ID: t.TestID, Control: t.Kind == outputs.KindControl, Validity: spec.Validity(t.Validity),
			SHA256: t.Hash(), Boundary: t.Boundary(), Lines: outputs.OrZero(t.Lines), Searched: t.Kind == outputs.KindSearched,
			Load: func() ([]byte, error) { return r.Dir.Inputs().Get(t.Hash()) },
		})
	}
	return problem, err
}

// Audit returns the validity of a problem's official tests, by id.
func (r *Results) Audit(id string) (map[string]spec.Validity, error) {
	audited, err := r.OfficialTests.Of(id)
	audit := map[string]spec.Validity{}
	for _, test := range audited {
		audit[test.TestID] = spec.Validity(test.Validity)
	}
	return audit, err
}
