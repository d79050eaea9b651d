package inspect

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/engine"
)

// summaryFile spares a finished run from reading all its tables again.
const summaryFile = ".summary.json"

// Finish writes the report of a directory that is held, and returns what to tell the user at the end.
// A shard leaves that to the process that finishes the run.
func Finish(dir *outputs.Dir, shard outputs.Shard, summarize func(path string) (string, error)) (string, error) {
	if shard != (outputs.Shard{}) {
		return fmt.Sprintf("Shard %s is done. When all are, the same command without --shard finishes %s\n", shard, dir.Path), nil
	}
	page, err := RefreshReport(dir.Path)
	if err != nil {
		return "", fmt.Errorf("the tables are complete, but the report is not: %w", err)
	}
	text, err := keptSummary(dir, summarize)
	return fmt.Sprintf("%sThe report is %s\n", text, page), err
}

func keptSummary(dir *outputs.Dir, summarize func(path string) (string, error)) (string, error) {
	var kept struct{ State, Text string }
	state := engine.Digest(stages.Version(), dir.Path, fmt.Sprint(dir.Manifest))
	content, err := os.ReadFile(filepath.Join(dir.Path, summaryFile))
	if err == nil && json.Unmarshal(content, &kept) == nil && kept.State == state {
		return kept.Text, nil
	}
	kept.State = state
	if kept.Text, err = summarize(dir.Path); err != nil {
		return "", err
	}
	return kept.Text, dir.WriteFile(summaryFile, func(w io.Writer) error { return json.NewEncoder(w).Encode(kept) })
}
