package stages

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"stab/outputs"
)

// runJob runs the job's stage, and leaves views of its tables for DuckDB.
func (r *runner) runJob(ctx context.Context, s stage) error {
	return cmp.Or(r.runStage(ctx, s), r.dir.WriteViews())
}

// openJob holds the directory of a job that has one stage. Earlier results of that stage are discarded
// under --overwrite. Otherwise they are kept, if they are whole and were made with the same settings.
func (r *runner) openJob(job outputs.Job, s stage) (err error) {
	if r.dir, err = outputs.CreateFor(job, r.Out); err != nil {
		return err
	}
	r.onClose(r.dir.Close)
	manifest := &r.dir.Manifest
	if len(manifest.Stages[s.name].Parts) > 0 && !r.Overwrite {
		causes, err := s.staleness(r.dir)
		if err != nil || len(causes) == 0 {
			return err
		}
		return fmt.Errorf("%s: that would discard the results in %s; choose another --out, or pass --overwrite", strings.Join(causes, "; "), r.Out)
	}
	// The manifest forgets the stage first, so that an interruption cannot leave half of it on record.
	delete(manifest.Stages, s.name)
	manifest.Inputs = r.inputs
	if err := r.dir.SaveManifest(); err != nil {
		return err
	}
	return r.dir.Clear(s.name)
}
