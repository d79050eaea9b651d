package inspect

import (
	"os"
	"strings"
	"testing"

	"stab/outputs"
)

func TestRefreshReportSkipsOnlyACurrentPage(t *testing.T) {
	mustDo := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ablation, err := outputs.Create(outputs.AblateJob, t.TempDir(), outputs.Shard{})
	mustDo(err)
	defer ablation.Close()
	variant, err := outputs.Create(outputs.RunJob, outputs.VariantPath(ablation.Path, "full"), outputs.Shard{})
	mustDo(err)
	defer variant.Close()
	path, err := Report(ablation.Path) // Both directories are still locked.
	mustDo(err)

	rewrites := func(report func(string) (string, error)) bool {
		t.Helper()
		page, err := os.ReadFile(path)
		mustDo(err)
		mustDo(os.WriteFile(path, append(page, "old"...), 0o666))
		_, err = report(ablation.Path)
		mustDo(err)
		page, err = os.ReadFile(path)
		mustDo(err)
		return !strings.HasSuffix(string(page), "old")
	}
	if rewrites(RefreshReport) {
		t.Error("RefreshReport wrote a current page again")
	}
	if !rewrites(Report) {
		t.Error("Report kept the page")
	}
	variant.Manifest.Stages[outputs.StageLoad] = outputs.StageRecord{Complete: true}
	mustDo(variant.SaveManifest())
	if !rewrites(RefreshReport) {
		t.Error("RefreshReport kept the page after a variant changed")
	}
}

func TestReportRefusesOtherJobs(t *testing.T) {
	dir, err := outputs.Create(outputs.GradeJob, t.TempDir(), outputs.Shard{})
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	if _, err := Report(dir.Path); err == nil || !strings.Contains(err.Error(), "results of stab grade") {
		t.Errorf("Report = %v, want an error that names stab grade", err)
	}
}
