package batch

import (
	"errors"
	"maps"
	"slices"

	"stab/dataset/textfile"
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
	rows := newRowSource(textfile.NewReader(file), true)
	for range mostMalformed {
		object, _, err := rows.next()
		if err != nil {
			return nil, err
		}
		if row, err := lineMembers(object); err == nil {
			return slices.Sorted(maps.Keys(row)), nil
		}
	}
	return nil, errors.New("its first rows are malformed")
}
