package stages

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"stab/outputs"
)

// summaryFile spares a finished run from reading all its tables again.
const summaryFile = ".summary.json"

// RunAndReport is Run, after which it writes the report and returns a summary. A shard does neither.
func RunAndReport(ctx context.Context, config Config) (text string, err error) {
	if err := config.check(); err != nil {
		return "", err
	}
	err = runThen(ctx, config, func(r *runner) (err error) {
		text, err = r.finish(r.dir, Summary)
		return err
	})
	return text, err
}

// finish writes the report of a directory that is held, and returns what to tell the user at the end.
func (c Config) finish(dir *outputs.Dir, summarize func(path string) (string, error)) (string, error) {
	if c.IsShard() {
		return fmt.Sprintf("Shard %s is done. When all are, the same command without --shard finishes %s\n", c.Shard, dir.Path), nil
	}
	page, err := RefreshReport(dir.Path)
	if err != nil {
		return "", fmt.Errorf("the tables are complete, but the report is not: %w", err)
	}
	summary, err := keptSummary(dir, summarize)
	return fmt.Sprintf("%sThe report is %s\n", summary, page), err
}

func keptSummary(dir *outputs.Dir, summarize func(path string) (string, error)) (string, error) {
	var kept struct{ State, Text string }
	state := digest(Version(), dir.Path, fmt.Sprint(dir.Manifest))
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
