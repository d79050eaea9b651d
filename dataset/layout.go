package dataset

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	dataExtension = regexp.MustCompile(`(?i)\.(parquet|jsonl|ndjson|json)(?:\.gz|\.zst)?$`)
	// shardSuffix matches "-00003" and "-00003-of-00039-e991a271".
	shardSuffix = regexp.MustCompile(`^(.+?)-(\d{1,9})(?:-of-(\d{1,9})(?:-\w+)?)?$`)
	usualSplit  = regexp.MustCompile(`^(?:train|valid|validation|dev|test)$`)
)

// shard is a data file and what its name says.
type shard struct {
	path, split string
	// index is -1, and total is 0, where the name gives none.
	index, total int
}

func parseShard(path string) shard {
	base := filepath.Base(path)
	s := shard{path: path, split: strings.ToValidUTF8(cmp.Or(dataExtension.ReplaceAllString(base, ""), base), "_"), index: -1}
	if parts := shardSuffix.FindStringSubmatch(s.split); parts != nil {
		s.split = parts[1]
		s.index, _ = strconv.Atoi(parts[2]) // at most nine digits
		s.total, _ = strconv.Atoi(cmp.Or(parts[3], "0"))
	}
	return s
}

// groupShards groups by split the data files under data/ or, if there are none, at the top.
// Inside a folder that is named after a split, that is their split. The paths are relative, with slashes.
func groupShards(paths []string) map[string][]shard {
	splits := map[string][]shard{}
	for _, top := range []string{"data/", ""} {
		for _, whole := range paths {
			rest, under := strings.CutPrefix(whole, top)
			folder := strings.TrimPrefix(path.Dir(rest), ".")
			if s := parseShard(whole); under && s.isData() && (folder == "" || usualSplit.MatchString(folder)) {
				s.split = cmp.Or(folder, s.split)
				splits[s.split] = append(splits[s.split], s)
			}
		}
		if len(splits) > 0 {
			break
		}
	}
	return splits
}

// listFiles returns the paths under root/dir at which groupShards may find data.
func listFiles(root, dir string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(root, dir))
	var paths []string
	for _, entry := range entries {
		inner := path.Join(dir, entry.Name())
		if (inner == "data" || usualSplit.MatchString(strings.TrimPrefix(inner, "data/"))) && leadsToFolder(filepath.Join(root, inner)) {
			more, failure := listFiles(root, inner)
			paths, err = append(paths, more...), cmp.Or(err, failure)
		} else {
			paths = append(paths, inner)
		}
	}
	return paths, err
}

// leadsToFolder follows symbolic links, with which splits are often put together.
func leadsToFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isData passes over hidden files, and over metadata such as dataset_infos.json.
func (s shard) isData() bool {
	name := filepath.Base(s.path)
	extension := dataExtension.FindStringSubmatch(name)
	if extension == nil || strings.HasPrefix(name, ".") {
		return false
	}
	return !strings.EqualFold(extension[1], "json") || usualSplit.MatchString(s.split) || s.total > 0
}

// orderShards returns the paths of a split in order, having checked that each part is there once.
func orderShards(shards []shard) ([]string, error) {
	shards = slices.SortedStableFunc(slices.Values(shards), func(a, b shard) int { return cmp.Compare(a.index, b.index) })
	paths := make([]string, len(shards))
	for i, s := range shards {
		paths[i] = s.path
		if i > 0 && s.rivals(shards[i-1]) {
			return nil, fmt.Errorf("%s and %s are versions of the same data; remove one, or give one file as the dataset",
				filepath.Base(paths[i-1]), filepath.Base(s.path))
		}
	}
	total := shards[0].total
	if len(shards) >= total {
		return paths, nil
	}
	absent := 0
	for absent < len(shards) && shards[absent].index == absent {
		absent++
	}
	return nil, fmt.Errorf("only %d of its %d files are there; the first one missing is number %05d", len(shards), total, absent)
}

// rivals reports whether two files of a split cannot both be parts of it.
func (s shard) rivals(other shard) bool {
	stem := func(s shard) string { return dataExtension.ReplaceAllString(filepath.Base(s.path), "") }
	return s.total != other.total || stem(s) == stem(other) || s.index >= 0 && s.index == other.index && s.total > 0
}
