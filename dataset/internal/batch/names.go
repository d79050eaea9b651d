package batch

import (
	"errors"
	"maps"
	"slices"
)

// Names returns the top-level columns of a Parquet file, or the keys of a JSON Lines file's first sound row.
func Names(path string) ([]string, error) {
	file, isParquet, err := sniff(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if isParquet {
		r := &parquetReader{source: file}
		err := guard(r.readFooter)
		return names(r.fields), err
	}
	const mostMalformed = 10
	for row, err := range splitJSON(file, true) {
		if members, malformed := row.members(); err != nil || malformed == nil {
			return slices.Sorted(maps.Keys(members)), err
		}
		if row.line >= mostMalformed {
			break
		}
	}
	return nil, errors.New("its first rows are malformed")
}
