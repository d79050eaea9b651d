package corpus_test

import (
	"testing"

	"stab/dataset"
	"stab/stages/internal/corpus"
)

func TestProblemsAreWhole(t *testing.T) {
	for _, split := range []struct {
		folder, name string
		rows         int
	}{{"codecontests", "valid", 106}, {"codecontests", "train", 3147}, {"java", "valid", 40}, {"labelled", "valid", 137}} {
		ids := map[string]bool{}
		var tests int
		for _, p := range corpus.Problems(t, split.folder, split.name, dataset.Everything) {
			ids[p.ID] = true
			tests += len(p.Tests)
			if p.Statement == "" || p.Source == "" {
				t.Errorf("%s lacks its statement or its source", p.ID)
			}
		}
		if len(ids) != split.rows || tests == 0 {
			t.Errorf("%v: %d distinct ids and %d tests", split, len(ids), tests)
		}
	}
}

func TestAbsentCorpusSkips(t *testing.T) {
	t.Setenv("STAB_SHARED", t.TempDir())
	t.Run("absent", func(t *testing.T) {
		t.Errorf("Dir returned %s", corpus.Dir(t, "codecontests"))
	})
}
