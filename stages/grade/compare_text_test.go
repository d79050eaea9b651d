package grade

import (
	"testing"

	"stab/dataset"
)

func TestARealElsewhereLoosensNoInteger(t *testing.T) {
	l := textRulesOf(dataset.Problem{Tests: []dataset.Test{{Output: "0.5\n"}}}, 0)
	for got, want := range map[string]string{"1000000006.0": "", "1000000007.0": ruleTolerance, "1000000006.9999999": ruleTolerance} {
		if rule, _ := l.checkText([]byte("1000000007"), []byte(got)); rule != want {
			t.Errorf("%s is accepted by %q, want %q", got, rule, want)
		}
	}
}
