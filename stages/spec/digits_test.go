package spec_test

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"stab/stages/spec"
)

func TestDigitsAgreeWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	runs := []string{"0", "9", "1", "37"}
	texts := []string{"", "-", "0", "-12", strings.Repeat("1", 3000) + "x", strings.Repeat("1", 3000) + "-" + strings.Repeat("1", 2999)}
	for _, length := range []int{1999, 2000, 2001, 4013, 9000} {
		texts = append(texts, "1"+strings.Repeat("0", length), strings.Repeat("9", length), "-"+strings.Repeat("9", length), strings.Repeat("0", length))
	}
	for range 100 {
		text := []string{"", "-", "+"}[random.IntN(3)]
		for range 1 + random.IntN(4) {
			text += strings.Repeat(runs[random.IntN(len(runs))], 1+random.IntN(2)*random.IntN(4000))
		}
		texts = append(texts, text)
	}
	for _, text := range texts {
		want, valid := new(big.Int).SetString(text, 10)
		got, ok := spec.ParseDigits(text)
		if ok != valid || ok && (got.Cmp(want) != 0 || spec.Digits(got) != want.String()) {
			t.Errorf("%.20q, of length %d, is misread or miswritten", text, len(text))
		}
	}
}
