package batch

import (
	"errors"
	"io"
	"maps"
	"os"
	"slices"

	"stab/dataset/textfile"
)

// Names returns the top-level columns of a Parquet file, or the keys of a JSON Lines file's first sound row.
func Names(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head := make([]byte, len(parquetMagic))
	if _, err := file.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(head) == parquetMagic {
		r := &parquetReader{}
		err := guard(func() error { return r.readFooter(file) })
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
