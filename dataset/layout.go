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
	dataExtension = regexp.MustCompile(`(?i)\.(parquet|jsonl|ndjson|json|arrow)(?:\.gz|\.zst)?$`)
	// shardSuffix matches "-00003" and "-00003-of-00039-e991a271".
	shardSuffix = regexp.MustCompile(`^(.+?)-(\d{1,9})(?:-of-(\d{1,9})(?:-\w+)?)?$`)
	// anonymousPart matches the files of Spark and the like, which are named after no split.
	anonymousPart = regexp.MustCompile(`^part-(\d{1,9})(?:-of-(\d{1,9}))?(?:[-.].*)?$`)
	// sequel matches "test2", which goes on from "test".
	sequel     = regexp.MustCompile(`^(train|test)([2-9]|[1-9]\d)$`)
	release    = regexp.MustCompile(`^release_(?:v(\d{1,2})|latest)$`)
	usualSplit = regexp.MustCompile(`^(?:train|valid|validation|dev|test)$`)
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
	parts := shardSuffix.FindStringSubmatch(s.split)
	if numbers := anonymousPart.FindStringSubmatch(s.split); numbers != nil {
		parts = []string{s.split, "train", numbers[1], numbers[2]}
	}
	if parts != nil {
		s.split = parts[1]
		s.index, _ = strconv.Atoi(parts[2]) // at most nine digits
		s.total, _ = strconv.Atoi(cmp.Or(parts[3], "0"))
	}
	return s
}

// defaultFolders are where a dataset's default configuration may be, in the order in which they are tried.
var defaultFolders = []string{"data/", "ALL/", "", "default/", "full/"}

// groupShards groups by split the data files of the default configuration. The paths are relative, with slashes.
func groupShards(paths []string) map[string][]shard {
	for _, top := range defaultFolders {
		if splits := shardsUnder(top, paths); len(splits) > 0 {
			return splits
		}
	}
	return nil
}

// shardsUnder takes a folder that is named after a split for the split of its files.
func shardsUnder(top string, paths []string) map[string][]shard {
	splits := map[string][]shard{}
	for _, whole := range paths {
		rest, under := strings.CutPrefix(whole, top)
		folder := strings.TrimPrefix(path.Dir(rest), ".")
		if s := parseShard(whole); under && s.isData() && (folder == "" || usualSplit.MatchString(folder)) {
			s.split = cmp.Or(folder, s.split)
			splits[s.split] = append(splits[s.split], s)
		}
	}
	for name, shards := range splits {
		if parts := sequel.FindStringSubmatch(name); parts != nil && len(shards) == 1 && splits[parts[1]] != nil && splits[parts[1]][0].index < 0 {
			shards[0].index, _ = strconv.Atoi(parts[2])
			splits[parts[1]] = append(splits[parts[1]], shards[0]) // It also stays a split of its own.
		}
	}
	return splits
}

// configuredShards finds a configuration of a dataset on the hub: a folder that has its name or ends in it,
// or the first so many of files such as test.jsonl and test2.jsonl.
func configuredShards(paths []string, configuration string) (map[string][]shard, error) {
	splits := groupShards(paths)
	if parts := release.FindStringSubmatch(configuration); parts != nil && len(splits["test"]) > 0 {
		last, _ := strconv.Atoi(cmp.Or(parts[1], strconv.Itoa(len(splits["test"]))))
		if last < 1 || last > len(splits["test"]) {
			return nil, fmt.Errorf("it has no %s; the last is release_v%d", configuration, len(splits["test"]))
		}
		return map[string][]shard{"test": slices.DeleteFunc(splits["test"], func(s shard) bool { return s.index > last })}, nil
	}
	if len(splits) > 0 && (configuration == "" || configuration == "default") {
		return splits, nil
	}
	var folders []string
	for _, whole := range paths {
		if folder, _, nested := strings.Cut(whole, "/"); nested && parseShard(whole).isData() && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for _, folder := range folders {
		if folder == configuration || strings.HasSuffix(folder, "_"+configuration) || configuration == "" && len(folders) == 1 {
			return shardsUnder(folder+"/", paths), nil
		}
	}
	if len(folders) == 0 && configuration == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("it has no configuration %q; add one of these after a colon: %s", cmp.Or(configuration, "default"), strings.Join(folders, ", "))
}

// listFiles returns the paths under root/dir at which groupShards may find data.
func listFiles(root, dir string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(root, dir))
	var paths []string
	for _, entry := range entries {
		inner := path.Join(dir, entry.Name())
		if (slices.Contains(defaultFolders, inner+"/") || usualSplit.MatchString(strings.TrimPrefix(inner, "data/"))) && leadsToFolder(filepath.Join(root, inner)) {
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
