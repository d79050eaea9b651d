package domjudge

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/measure"
)

// maxSubmissions is how often a solution is sent to an uploaded problem in order to spare a new upload.
const maxSubmissions = 2

// Open implements [measure.Judge].
func (j *Judge) Open(ctx context.Context, rules measure.Rules) (measure.Session, error) {
	if rules.Problem.CallBased() {
		return nil, &measure.Unusable{Reason: "DOMjudge runs only programs that read the standard input; use --judge local for function problems"}
	}
	s := &session{judge: j, rules: rules}
	s.cleanUp = func() (context.Context, context.CancelFunc) {
		return context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	}
	return s, nil
}

type session struct {
	judge    *Judge
	rules    measure.Rules
	problems []problem
	// cleanUp gives Close a context that outlives an interrupt.
	cleanUp func() (context.Context, context.CancelFunc)
}

// problem is a list of tests on the server.
type problem struct {
	id    string
	tests []testKey
}

type testKey struct {
	sha256   string
	answered bool
}

func keysOf(inputs []measure.Input) []testKey {
	keys := make([]testKey, len(inputs))
	for i, input := range inputs {
		keys[i] = testKey{input.SHA256, input.Expected != nil}
	}
	return keys
}

// Compile does nothing yet: the server compiles each submission.
func (s *session) Compile(_ context.Context, solution dataset.Solution) (measure.Program, error) {
	run := func(ctx context.Context, inputs []measure.Input) iter.Seq2[measure.Outcome, error] {
		return func(yield func(measure.Outcome, error) bool) {
			outcomes, err := s.run(ctx, solution, inputs)
			if err != nil {
				yield(measure.Outcome{}, err)
				return
			}
			for _, outcome := range outcomes {
				if !yield(outcome, nil) {
					return
				}
			}
		}
	}
	return measure.Program{Tool: "DOMjudge's " + languageIDs[solution.Language], Run: run}, nil
}

func (s *session) run(ctx context.Context, solution dataset.Solution, inputs []measure.Input) ([]measure.Outcome, error) {
	p, err := s.problemFor(ctx, inputs)
	if err != nil {
		return nil, err
	}
	outcomes := make([]measure.Outcome, len(inputs))
	unused := map[testKey][]run{}
	for i, key := range keysOf(inputs) {
		if len(unused[key]) == 0 {
			runs, err := s.judgeOnce(ctx, p, solution)
			if err != nil {
				return nil, err
			}
			for rank, r := range runs {
				unused[p.tests[rank]] = append(unused[p.tests[rank]], r)
			}
		}
		if outcomes[i], err = unused[key][0].outcome(key.answered); err != nil {
			return nil, err
		}
		unused[key] = unused[key][1:]
	}
	return outcomes, nil
}

// problemFor returns the smallest uploaded problem that can serve the inputs, or uploads one.
// The server keeps every upload for good, so running a few tests too many is the lesser cost.
func (s *session) problemFor(ctx context.Context, inputs []measure.Input) (problem, error) {
	keys := keysOf(inputs)
	fitting := slices.DeleteFunc(slices.Clone(s.problems), func(p problem) bool { return !p.serves(keys) })
	if len(fitting) > 0 {
		return slices.MinFunc(fitting, func(a, b problem) int { return len(a.tests) - len(b.tests) }), nil
	}
	id, err := s.judge.upload(ctx, s.rules, inputs)
	if err != nil {
		return problem{}, err
	}
	p := problem{id, keys}
	s.problems = append(s.problems, p)
	return p, nil
}

func (p problem) serves(keys []testKey) bool {
	supply := map[testKey]int{}
	for _, key := range p.tests {
		supply[key] += maxSubmissions
	}
	for _, key := range keys {
		if supply[key]--; supply[key] < 0 {
			return false
		}
	}
	return true
}

func (s *session) judgeOnce(ctx context.Context, p problem, solution dataset.Solution) ([]run, error) {
	submission, err := s.judge.submit(ctx, p.id, solution)
	if err != nil {
		return nil, err
	}
	judged, err := s.judge.await(ctx, submission, s.judge.config.Patience+time.Duration(len(p.tests))*s.rules.TimeLimit)
	if err != nil {
		return nil, err
	}
	switch judged.Verdict {
	case "CE":
		return nil, &measure.Unusable{
			Cause:  measure.CauseCompileError,
			Reason: fmt.Sprintf("DOMjudge could not compile submission %s", submission),
		}
	case "JE", "IE":
		return nil, fmt.Errorf("DOMjudge: submission %s ended in an error of the judge (%s)", submission, judged.Verdict)
	}
	return s.judge.runs(ctx, judged, len(p.tests))
}

var verdicts = map[string]string{
	"AC":  outputs.VerdictOK,
	"WA":  outputs.VerdictWrongAnswer,
	"NO":  outputs.VerdictWrongAnswer,
	"TLE": outputs.VerdictTimeLimit,
	"MLE": outputs.VerdictMemoryLimit,
	"OLE": outputs.VerdictOutputLimit,
	"RTE": outputs.VerdictRuntimeError,
}

func (r run) outcome(answered bool) (measure.Outcome, error) {
	verdict, ok := verdicts[r.Verdict]
	if !ok {
		return measure.Outcome{}, fmt.Errorf("DOMjudge: test %d of judgement %s has the verdict %q", r.Ordinal, r.Judgement, r.Verdict)
	}
	if verdict == outputs.VerdictWrongAnswer && !answered {
		// It only differs from the placeholder.
		verdict = outputs.VerdictOK
	}
	return measure.Outcome{
		Verdict:      verdict,
		CPU:          time.Duration(math.Round(r.Seconds*1000)) * time.Millisecond,
		OutputHidden: true,
		Silent:       r.Verdict == "NO",
	}, nil
}

// Close takes the problems out of the contest. The API cannot delete them.
func (s *session) Close() (err error) {
	ctx, cancel := s.cleanUp()
	defer cancel()
	for _, p := range s.problems {
		err = errors.Join(err, s.judge.unlink(ctx, p.id))
	}
	return err
}
