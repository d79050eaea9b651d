package outputs

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestShardsCoverEachProblemOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		problems, count := rapid.IntRange(0, 200_000).Draw(t, "problems"), rapid.IntRange(1, 300).Draw(t, "count")
		covered := 0
		for index := range count {
			first, end := Shard{index, count}.Range(problems)
			if size := end - first; first != covered || size < problems/count || size > problems/count+1 {
				t.Fatalf("shard %d has %d to %d after %d", index, first, end, covered)
			}
			covered = end
		}
		if covered != problems {
			t.Fatalf("%d are covered", covered)
		}
	})
}

func FuzzParseShard(f *testing.F) {
	for _, text := range []string{"0/1", "15/16", "9998/9999", "prepare", "4/4", "-1/4", "0/0", "1", "", "1/2/3", "0/10000"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseShard(text)
		if err != nil || s == Preparation {
			return
		}
		again, err := ParseShard(s.String())
		stage, writer := splitPartName(s.partName("two-words", 7) + partSuffix)
		if err != nil || again != s || writer != s || stage != "two-words" || s.Index >= s.Count || s.Index < 0 {
			t.Errorf("%q is %v; read back, it is %v (%v), and %v of %s", text, s, again, err, writer, stage)
		}
	})
}

func TestOnlyADeadShardsCommitIsCompleted(t *testing.T) {
	path := t.TempDir()
	open := func(index int) *Dir {
		d, err := Create(RunJob, path, Shard{index, 3})
		must(t, err)
		t.Cleanup(func() { must(t, d.Close()) })
		return d
	}
	writer := open(0)
	must(t, writer.Update(func() error { writer.Manifest.Stages["parse"] = StageRecord{}; return nil }))
	must(t, writer.Commit("parse", failureBatch("a")))
	name := writer.shard.partName("parse", 0)
	committed := filepath.Join(writer.staging(), name+committedSuffix)
	must(t, os.Mkdir(committed, 0o777))
	must(t, os.Rename(writer.path("failures", name+partSuffix), filepath.Join(committed, "failures")))

	sibling := open(1)
	whole, err := Open(path)
	must(t, err)
	if got := failedIDs(t, whole); got != nil {
		t.Errorf("a live shard's commit was completed for it: %q", got)
	}
	must(t, writer.Close())
	must(t, sibling.Alone(t.Context(), "work", func() error { return nil }))
	if got := failedIDs(t, whole); !slices.Equal(got, []string{"a"}) || sibling.Manifest.Stages["parse"].Parts["failures"] != 1 {
		t.Errorf("got %q, and the record %+v", got, sibling.Manifest.Stages["parse"])
	}
}
