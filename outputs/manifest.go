package outputs

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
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
	// Stages has a record for each stage that has started.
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
	// Tools are the versions of stab and of the programs that it ran.
	Tools    map[string]string `json:"tools"`
	Complete bool              `json:"complete"`
	// WallSeconds adds up every invocation that worked on the stage.
	WallSeconds float64 `json:"wall_seconds"`
	// Parts counts the parts that the stage has committed to each table.
	Parts map[string]int `json:"parts,omitempty"`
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
	d.Manifest = m
	return nil
}

// SaveManifest writes d.Manifest.
func (d *Dir) SaveManifest() error {
	return d.WriteFile(manifestName, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(d.Manifest)
	})
}
