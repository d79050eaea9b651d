package outputs

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	partSuffix = ".parquet"
	// emptyPart gives a table its columns until it has rows.
	emptyPart = "empty" + partSuffix
	// committedSuffix marks a staged folder whose parts are all written.
	committedSuffix = ".committed"
)

// Commit writes a batch as one new part of each of its tables, named after the stage. Whatever
// stops the process, the next Create finds either all of these parts or none.
func (d *Dir) Commit(stage string, b Batch) error {
	existing, err := d.parts(Timings.Name, stage)
	if err != nil {
		return err
	}
	timings, _ := b.tables[Timings.Name].(rows[Timing])
	if len(timings) == 0 {
		return errors.New("a batch needs timings, which record what is done")
	}
	owner := d.shard
	if timings[0].ProblemID == nil { // Work on the whole run is for every shard to see.
		owner = Shard{}
	}
	staged := filepath.Join(d.staging(), owner.partName(stage, len(existing)))
	if err := os.MkdirAll(staged, 0o777); err != nil {
		return err
	}
	for table, rows := range b.tables {
		if err := writeSynced(filepath.Join(staged, table), rows.write); err != nil {
			return errors.Join(fmt.Errorf("writing the table %s: %w", d.path(table), err), os.RemoveAll(staged))
		}
	}
	committed := staged + committedSuffix
	err = d.Update(func() error {
		if err := os.Rename(staged, committed); err != nil {
			return err
		}
		if err := d.publish(committed); err != nil {
			return err
		}
		for table := range b.tables {
			d.recordParts(stage, table, d.Manifest.Stages[stage].Parts[table]+1)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return os.Remove(committed)
}

// recordParts notes in the manifest that a started stage has at least so many parts, so that the loss of one shows.
func (d *Dir) recordParts(stage, table string, count int) {
	record, started := d.Manifest.Stages[stage]
	if !started || count <= record.Parts[table] {
		return
	}
	if record.Parts == nil {
		record.Parts = map[string]int{}
	}
	record.Parts[table] = count
	d.Manifest.Stages[stage] = record
}

// LostTables names the tables that no longer have, in full, all the parts that a stage committed.
func (d *Dir) LostTables(stage string) ([]string, error) {
	var lost []string
	recorded := d.Manifest.Stages[stage].Parts
	for _, table := range slices.Sorted(maps.Keys(recorded)) {
		parts, err := d.parts(table, stage)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if len(parts) < recorded[table] || slices.ContainsFunc(parts, func(part string) bool { return d.isCutShort(table, part) }) {
			lost = append(lost, table)
		}
	}
	return lost, nil
}

// isCutShort recognises a part that lacks the mark with which Parquet files end.
func (d *Dir) isCutShort(table, part string) bool {
	const mark = "PAR1"
	file, err := os.Open(d.path(table, part))
	if err != nil {
		return false // Reading it will name the cause.
	}
	defer file.Close()
	end := make([]byte, len(mark))
	if _, err = file.Seek(-int64(len(mark)), io.SeekEnd); err == nil {
		_, err = io.ReadFull(file, end)
	}
	return err != nil || string(end) != mark
}

// CheckWhole keeps a command that only reads a run from taking deleted rows for absent ones.
func (d *Dir) CheckWhole() error {
	for _, stage := range slices.Sorted(maps.Keys(d.Manifest.Stages)) {
		lost, err := d.LostTables(stage)
		if err != nil {
			return err
		}
		if len(lost) > 0 {
			return fmt.Errorf("the table %s of %s has lost rows or a damaged part; the command that made it will make them again", lost[0], d.Path)
		}
	}
	return nil
}

// publish moves committed parts into their tables.
func (d *Dir) publish(committed string) error {
	part := strings.TrimSuffix(filepath.Base(committed), committedSuffix) + partSuffix
	tables, err := os.ReadDir(committed)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := os.MkdirAll(d.path(table.Name()), 0o777); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(committed, table.Name()), d.path(table.Name(), part)); err != nil {
			return err
		}
		if err := os.Remove(d.path(table.Name(), emptyPart)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// recoverCommits settles what shards left when they died. It must be called in turn.
func (d *Dir) recoverCommits() error {
	entries, err := os.ReadDir(d.path(stagingDir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if owner := labelled(entry.Name()); owner.Shares() {
			if running, err := isHeld(d.path(locksDir, entry.Name())); err != nil {
				return err
			} else if running {
				continue
			}
			folder := d.path(stagingDir, entry.Name())
			if err := d.settle(folder); err != nil {
				return err
			}
			if err := os.Remove(folder); err != nil {
				return err
			}
		}
	}
	if d.shard.Shares() { // While a shard runs, no process has the directory alone.
		return d.settle(d.path(stagingDir))
	}
	return nil
}

// settle completes the commits in one writer's staging folder, and removes what was never committed.
func (d *Dir) settle(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if labelled(entry.Name()).Shares() {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if strings.HasSuffix(path, committedSuffix) {
			if err := d.completeCommit(path); err != nil {
				return err
			}
		}
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}

// completeCommit counts the stage's parts anew, since the manifest may or may not have these already.
func (d *Dir) completeCommit(committed string) error {
	if err := d.publish(committed); err != nil {
		return err
	}
	stage, _ := splitPartName(filepath.Base(committed))
	for _, schema := range d.Manifest.Job.Schemas() {
		parts, err := d.parts(schema.Name, stage)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		d.recordParts(stage, schema.Name, len(parts))
	}
	return d.SaveManifest()
}

// Clear removes every part that a stage has written.
func (d *Dir) Clear(stage string) error {
	for _, schema := range d.Manifest.Job.Schemas() {
		parts, err := d.parts(schema.Name, stage)
		if err != nil {
			return err
		}
		for _, part := range parts {
			if err := os.Remove(d.path(schema.Name, part)); err != nil {
				return err
			}
		}
	}
	return d.typeEmptyTables()
}

func (d *Dir) typeEmptyTables() error {
	for _, schema := range d.Manifest.Job.Schemas() {
		if err := os.MkdirAll(d.path(schema.Name), 0o777); err != nil {
			return err
		}
		parts, err := d.parts(schema.Name, "")
		if err == nil && len(parts) == 0 {
			err = d.WriteFile(filepath.Join(schema.Name, emptyPart), schema.writeEmpty)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parts names a table's parts in order: those of one stage, or all if that is empty.
func (d *Dir) parts(table, stage string) ([]string, error) {
	entries, err := os.ReadDir(d.path(table))
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, partSuffix) && name[0] != '.' && (stage == "" || strings.HasPrefix(name, stage+"-")) {
			names = append(names, name)
		}
	}
	return names, nil
}

// partsToRead leaves out the parts that cannot hold rows of this shard.
func (d *Dir) partsToRead(table, stage string) ([]string, error) {
	parts, err := d.parts(table, stage)
	recorded := func(s StageRecord) bool { return s.Parts[table] > 0 }
	if errors.Is(err, fs.ErrNotExist) && !slices.ContainsFunc(slices.Collect(maps.Values(d.Manifest.Stages)), recorded) {
		return nil, nil // An earlier release had no such table.
	}
	return slices.DeleteFunc(parts, func(part string) bool {
		_, writer := splitPartName(part)
		return part == emptyPart || d.shard.isSibling(writer)
	}), err
}

// WriteFile makes or replaces a file of the directory, whole or not at all.
func (d *Dir) WriteFile(name string, write func(io.Writer) error) error {
	scratch, err := os.MkdirTemp(d.staging(), "file")
	if err != nil {
		return err
	}
	staged := filepath.Join(scratch, "content")
	if err = writeSynced(staged, write); err == nil {
		err = os.Rename(staged, d.path(name))
	}
	if err != nil {
		err = fmt.Errorf("writing %s: %w", d.path(name), err)
	}
	return errors.Join(err, os.RemoveAll(scratch))
}

func writeSynced(path string, write func(io.Writer) error) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(f, 1<<16)
	if err = write(buffered); err == nil {
		err = errors.Join(buffered.Flush(), f.Sync())
	}
	return errors.Join(err, f.Close())
}
