package export

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"stab/dataset"
	"stab/outputs"
)

// answered reports whether the test has an expected output that can be trusted.
func (t Test) answered() bool {
	return t.AnswerStatus == outputs.AnswerAgreed || t.AnswerStatus == outputs.AnswerMany
}

func (t Test) answerStatus() string { return cmp.Or(t.AnswerStatus, outputs.AnswerUnanswered) }

// manyAnswers reports whether comparing outputs would reject right solutions.
func (p Problem) manyAnswers() bool {
	return p.Task.ManyAnswers || slices.ContainsFunc(p.Made, func(t Test) bool { return t.AnswerStatus == outputs.AnswerMany })
}

// judgeable returns the tests that have an answer and repeat neither each other nor an official test.
// It notes the rest.
func judgeable(made []Test, official []dataset.Test, outcome *Outcome) []Test {
	seen := map[string]string{}
	for _, test := range official {
		seen[fmt.Sprintf("%x", sha256.Sum256([]byte(test.Input)))] = test.ID
	}
	var tests []Test
	for _, test := range made {
		switch twin, repeated := seen[test.SHA256]; {
		case !test.answered():
			outcome.note("test %s is left out: it is %s", test.ID, test.answerStatus())
		case repeated && test.SHA256 != "":
			outcome.note("test %s is left out: it repeats %s", test.ID, twin)
		default:
			seen[test.SHA256] = test.ID
			tests = append(tests, test)
		}
	}
	return tests
}
