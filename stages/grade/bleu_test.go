package grade

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"stab/dataset"
)

func TestBLEUByHand(t *testing.T) {
	for _, c := range []struct {
		text string
		want float64
	}{
		{"a b c d e", 100},
		{"a b c d", 100 * math.Exp(1-5.0/4)},
		{"a b c x e", 100 * math.Pow(4.0/5*2/4*1/3*0.5/2, 0.25)},
		{"a b c", 0},
		{"v w x y z", 0},
	} {
		if got := NewReferences([]string{"a b c d e"}).BLEU(c.text); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%q scores %v, want %v", c.text, got, c.want)
		}
	}
}

// bleuCases are each a candidate and its references: real programs, and text made to meet every step of the tokeniser.
func bleuCases(t *testing.T) (cases [][]string) {
	split, err := dataset.Demo().Split("")
	if err != nil {
		t.Fatal(err)
	}
	for p, err := range split.Problems(t.Context(), dataset.Solutions) {
		if err != nil {
			t.Fatal(err)
		}
		var sources []string
		for _, s := range p.Solutions {
			sources = append(sources, s.Source)
		}
		if len(sources) > 1 {
			cases = append(cases, sources)
		}
	}
	pieces := strings.Split("a|B|x1|7|3.5|.|,|-|-\n|\n| | |\t|\r|\x1c|\u00a0|é|٣|'|\"|\\|_|`|(|]|{|~|&|&amp;|lt;|&gt;|&quot;|<skipped>", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		texts := make([]string, 2+random.IntN(3))
		for i := range texts {
			for range random.IntN(40) {
				texts[i] += pieces[random.IntN(len(pieces))]
			}
		}
		texts[1] += texts[0][strings.Index(texts[0], " ")+1:] // So that long grams match too.
		cases = append(cases, texts)
	}
	return cases
}

func TestBLEUEqualsSacrebleu(t *testing.T) {
	python := os.Getenv("STAB_TEST_PYTHON")
	if python == "" {
		t.Skip("STAB_TEST_PYTHON does not name a Python with sacrebleu")
	}
	cases := bleuCases(t)
	input, err := json.Marshal(cases)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), python, "testdata/bleu.py")
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var want []float64
	if err := json.Unmarshal(output, &want); err != nil || len(want) != len(cases) {
		t.Fatalf("%d scores for %d cases: %v", len(want), len(cases), err)
	}
	for i, texts := range cases {
		if got := NewReferences(texts[1:]).BLEU(texts[0]); !(math.Abs(got-want[i]) < 1e-6) {
			t.Errorf("%q scores %v, and %v in sacrebleu", texts, got, want[i])
		}
	}
}
