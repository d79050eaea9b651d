package inspect

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"stab/outputs"
	"stab/outputs/report"
	"stab/stages"
)

// stampWithin is how far into a page its stamp is looked for.
const stampWithin = 512

// Report writes report.html and views.sql for a run, or for an ablation and each of its variants,
// and returns the page's path. It takes no lock, so it can show a run that is still going.
func Report(dir string) (path string, err error) {
	r, err := openReported(dir)
	if err != nil {
		return "", err
	}
	_, err = r.write()
	return r.page(), err
}

// RefreshReport is Report, but reads no table if the page already shows the directory as it is.
func RefreshReport(dir string) (path string, err error) {
	r, err := openReported(dir)
	if err != nil {
		return "", err
	}
	if !r.current() {
		_, err = r.write()
	}
	return r.page(), err
}

// IsReported reports whether a run or an ablation has ended with a report that is still current.
func IsReported(path string) bool {
	r, err := openReported(path)
	return err == nil && r.current() && (r.dir.Manifest.Job == outputs.RunJob || r.dir.Manifest.Stages[outputs.StageCompare].Complete)
}

// reported is a directory to report on.
type reported struct {
	dir    *outputs.Dir
	views  string
	origin report.Origin
	// shared and variants are an ablation's.
	shared   *outputs.Dir
	variants map[string]*reported
}

func openReported(path string) (*reported, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return nil, err
	}
	r := &reported{dir: dir}
	switch job := dir.Manifest.Job; job {
	case outputs.RunJob:
	case outputs.AblateJob:
		err = r.openVariants()
	default:
		err = fmt.Errorf("%s holds the results of stab %s; a report is of stab run or stab ablate", path, job)
	}
	if err != nil {
		return nil, err
	}
	if r.views, err = dir.Views(); err != nil {
		return nil, err
	}
	// Any work on a directory changes its manifest, and a move changes its views.
	state := []any{stages.Version(), dir.Manifest, r.views, r.shared}
	for _, name := range slices.Sorted(maps.Keys(r.variants)) {
		state = append(state, r.variants[name].origin)
	}
	hash := sha256.New()
	err = json.NewEncoder(hash).Encode(state)
	r.origin = report.Origin{Version: stages.Version(), Stamp: hex.EncodeToString(hash.Sum(nil))}
	return r, err
}

func (r *reported) openVariants() error {
	names, err := outputs.VariantNames(r.dir.Path)
	if err != nil {
		return err
	}
	r.variants = map[string]*reported{}
	for _, name := range names {
		if r.variants[name], err = openReported(outputs.VariantPath(r.dir.Path, name)); err != nil {
			return err
		}
	}
	shared := outputs.SharedPath(r.dir.Path)
	if _, err = os.Stat(shared); err == nil {
		r.shared, err = outputs.Open(shared)
	} else if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

func (r *reported) page() string      { return filepath.Join(r.dir.Path, report.Name) }
func (r *reported) viewsFile() string { return filepath.Join(r.dir.Path, outputs.ViewsName) }

func (r *reported) current() bool {
	for _, variant := range r.variants {
		if !variant.current() {
			return false
		}
	}
	if views, err := os.ReadFile(r.viewsFile()); err != nil || string(views) != r.views {
		return false
	}
	page, err := os.Open(r.page())
	if err != nil {
		return false
	}
	defer page.Close()
	start, err := io.ReadAll(io.LimitReader(page, stampWithin))
	return err == nil && bytes.Contains(start, []byte(r.origin.Stamp))
}

// write returns the outline of a run, and none of an ablation.
func (r *reported) write() (outline report.Outline, err error) {
	if err := r.dir.CheckWhole(); err != nil {
		return outline, err
	}
	if err := renameio.WriteFile(r.viewsFile(), []byte(r.views), 0o666); err != nil {
		return outline, fmt.Errorf("writing %s: %w", r.viewsFile(), err)
	}
	draft, err := renameio.NewPendingFile(r.page(), renameio.WithTempDir(r.dir.Path), renameio.WithPermissions(0o666))
	if err != nil {
		return outline, fmt.Errorf("writing %s: %w", r.page(), err)
	}
	defer func() { err = errors.Join(err, draft.Cleanup()) }()
	page := bufio.NewWriterSize(draft, 1<<16)
	if r.dir.Manifest.Job == outputs.AblateJob {
		err = r.writeAblation(page)
	} else {
		outline, err = report.WriteRun(page, r.dir, r.origin)
	}
	if err = cmp.Or(err, page.Flush()); err == nil {
		err = draft.CloseAtomicallyReplace()
	}
	if err != nil {
		return outline, fmt.Errorf("writing %s: %w", r.page(), err)
	}
	return outline, nil
}

func (r *reported) writeAblation(page io.Writer) (err error) {
	ablation := report.Ablation{Dir: r.dir, Shared: r.shared, Outlines: map[string]report.Outline{}}
	for name, variant := range r.variants {
		if ablation.Outlines[name], err = variant.write(); err != nil {
			return err
		}
	}
	return report.WriteAblation(page, ablation, r.origin)
}
