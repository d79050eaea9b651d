package dataset

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"stab/dataset/hub"
	"stab/dataset/internal/batch"
)

// remote is a dataset on the hub.
type remote struct {
	snapshot *hub.Snapshot
	options  Options
}

// configured matches hf:OWNER/NAME:CONFIGURATION, with an optional revision.
var configured = regexp.MustCompile(`^(hf:[^:@]+):([\w.-]+)(@.*)?$`)

func openHub(ctx context.Context, location string, options Options) (*Dataset, error) {
	repository, configuration := location, ""
	if parts := configured.FindStringSubmatch(location); parts != nil {
		repository, configuration = parts[1]+parts[3], parts[2]
	}
	repo, err := hub.ParseLocation(repository)
	if err != nil {
		return nil, err
	}
	client, err := hub.FromEnvironment(os.Getenv, options.Progress)
	if err != nil {
		return nil, err
	}
	snapshot, err := client.Snapshot(ctx, repo)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	splits, err := configuredShards(snapshot.Paths(), configuration)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	d := &Dataset{location, splitOpeners{}}
	for name, shards := range splits {
		d.splits[name] = func() (*Split, error) {
			split, err := remote{snapshot, options}.open(ctx, name, shards)
			if err != nil {
				return nil, fmt.Errorf("%s: split %s: %w", location, name, err)
			}
			return split, nil
		}
	}
	if len(d.splits) == 0 {
		return nil, fmt.Errorf("%s has no Parquet or JSON Lines file, in data/ or at its top", location)
	}
	return d, nil
}

func (r remote) open(ctx context.Context, name string, shards []shard) (*Split, error) {
	paths, err := orderShards(shards)
	if err != nil {
		return nil, err
	}
	notParquet := func(file string) bool { return !isParquet(file) }
	if r.options.StatementsOnly && !slices.ContainsFunc(paths, notParquet) {
		return r.openStatements(ctx, name, paths)
	}
	if err := r.snapshot.Fetch(ctx, paths); err != nil {
		return nil, err
	}
	local := make([]string, len(paths))
	for i, file := range paths {
		local[i] = r.snapshot.LocalPath(file)
	}
	return r.options.openSplit(ctx, name, local)
}

// openStatements fetches only the columns of StatementOnly.
func (r remote) openStatements(ctx context.Context, name string, paths []string) (*Split, error) {
	local, err := r.snapshot.FetchExcerpts(ctx, paths, hub.Excerpt{
		Name: "statements-1.parquet",
		Write: func(path string, source io.ReaderAt, size int64) error {
			return batch.WriteExcerpt(path, source, size, statementColumns)
		},
	})
	if err != nil {
		return nil, err
	}
	split, err := openFiles(name, local)
	if err != nil {
		return nil, err
	}
	// A file is described as the hub has it, so that fetching the rest of it later changes nothing.
	for i, file := range paths {
		described := &split.parts[i].File
		described.Path, described.Bytes = r.snapshot.LocalPath(file), r.snapshot.Size(file)
		described.Fingerprint = cmp.Or(r.snapshot.Hash(file), described.Fingerprint)
	}
	return split, nil
}

// statementColumns refuses a schema whose ids depend on the bulky columns too.
func statementColumns(names []string) ([]batch.Column, error) {
	c, _ := schemaOf(names) // The columns that it lacks are named in reading.
	if c.ownIDs && !c.idsInStatement {
		return nil, hub.ErrNeedsWhole
	}
	return c.columns(StatementOnly), nil
}
