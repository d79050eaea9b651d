package outputs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

// FormatVersion is the version of the run directory's layout that this build writes.
const FormatVersion = 1

const manifestName = "manifest.json"

// Manifest records how a run was made.
type Manifest struct {
	FormatVersion int `json:"format_version"`
	// Job is the command that wrote the directory.
	Job Job `json:"job"`
	// Inputs are the data that the run read, under "data" and "train".
	Inputs map[string]Input `json:"inputs,omitempty"`
	// Problems is how many the run has.
	Problems int `json:"problems,omitempty"`
	// ShardCount is the N of the last shard that wrote to the directory.
	ShardCount int `json:"shard_count,omitempty"`
	// Stages has a record for each stage that has started, or that a shard has set out to do.
	Stages map[string]StageRecord `json:"stages"`
}

// Input is a split of a dataset.
type Input struct {
	// Location is empty for the demo set.
	Location string      `json:"location"`
	Split    string      `json:"split"`
	Files    []InputFile `json:"files"`
}

// InputFile is one file of a split.
type InputFile struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
	Hash  string `json:"hash"`
}

// StageRecord is the state of one stage.
type StageRecord struct {
	// Settings are all that the stage's results depend on besides earlier stages, under their flags' names.
	Settings map[string]string `json:"settings"`
	// Began is when the stage went on record. It tells its results from others made with the same settings.
	Began string `json:"began,omitempty"`
	// Tools are the versions of stab and of the programs that it ran.
	Tools    map[string]string `json:"tools"`
	Complete bool              `json:"complete"`
	// WallSeconds adds up every invocation that worked on the stage.
	WallSeconds float64 `json:"wall_seconds"`
	// Parts counts the parts that the stage has committed to each table.
	Parts map[string]int `json:"parts,omitempty"`
	// Shards are those that have finished the stage, as I/N.
	Shards []string `json:"shards,omitempty"`
}

func (d *Dir) readManifest() error {
	path := d.path(manifestName)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	m := Manifest{Job: RunJob}
	if err := json.Unmarshal(data, &m); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	if m.FormatVersion > FormatVersion {
		return fmt.Errorf("%s has format version %d, and this stab reads up to %d; upgrade stab", path, m.FormatVersion, FormatVersion)
	}
	if m.FormatVersion < 1 || m.Stages == nil {
		return fmt.Errorf("%s is not the manifest of a stab run", path)
	}
	d.Manifest, d.saved = m, data
	return nil
}

// SaveManifest writes d.Manifest, if it has changed. A shard may call it only within Update.
func (d *Dir) SaveManifest() error {
	data, err := json.MarshalIndent(d.Manifest, "", "  ")
	if data = append(data, '\n'); err != nil || bytes.Equal(data, d.saved) {
		return err
	}
	err = d.WriteFile(manifestName, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err == nil {
		d.saved = data
	}
	return err
}

// Update brings d.Manifest up to date, lets change alter it, and saves it. No other shard
// does so or commits meanwhile, so change should be brief, and must not itself commit.
func (d *Dir) Update(change func() error) error {
	return d.inTurn(func() error {
		if d.shard.Shares() {
			if err := d.readManifest(); err != nil {
				return err
			}
		}
		if err := change(); err != nil {
			return err
		}
		return d.SaveManifest()
	})
}

// Begin puts a stage on record, unless it is there already.
func (m *Manifest) Begin(stage string, settings map[string]string) {
	if _, begun := m.Stages[stage]; !begun {
		m.Stages[stage] = StageRecord{Settings: settings, Began: time.Now().UTC().Format(time.RFC3339Nano)}
	}
}

// DoneBy reports whether the stage has nothing left for that shard to do.
func (r StageRecord) DoneBy(s Shard) bool { return r.Complete || slices.Contains(r.Shards, s.String()) }

// Finish records that a shard is through. The stage is complete when all of its Count are.
func (r *StageRecord) Finish(s Shard) {
	if s.Shares() && !r.DoneBy(s) {
		r.Shards = append(r.Shards, s.String())
	}
	for i := range s.Count {
		if !r.DoneBy(Shard{i, s.Count}) {
			return
		}
	}
	r.Complete = true
}
