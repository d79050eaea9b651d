package batch

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"
)

// checkedPages stops at a page with a wrong checksum or impossible counts. On those counts, Arrow's decoders
// loop for ever or run out of memory, and neither can be recovered from.
// A count that overruns the page panics instead, for guard.
type checkedPages struct {
	file.PageReader
	column    *schema.Column
	checksums *checksums
	err       error
}

func (p *checkedPages) Err() error { return cmp.Or(p.err, p.PageReader.Err()) }

func (p *checkedPages) Next() bool {
	if p.err != nil || !p.PageReader.Next() {
		return false
	}
	if p.err = p.checksums.checkNext(); p.err == nil && !p.plausible(p.Page()) {
		p.err = errors.New("a page has impossible counts")
	}
	return p.err == nil
}

func (p *checkedPages) plausible(page file.Page) bool {
	count := uint64(page.NumValues())
	if _, isData := page.(file.DataPage); !isData || count > maxValues {
		return count <= maxValues
	}
	required := p.column.MaxDefinitionLevel() == 0
	definitions, values, ok := p.sections(page)
	if !ok || !required && !runsCover(definitions, bits.Len16(uint16(p.column.MaxDefinitionLevel())), count) {
		return false
	}
	switch parquet.Encoding(page.Encoding()) {
	case parquet.Encodings.RLEDict, parquet.Encodings.PlainDict:
		return len(values) == 0 || values[0] <= maxValueBits // the width of an index
	case parquet.Encodings.DeltaBinaryPacked, parquet.Encodings.DeltaLengthByteArray, parquet.Encodings.DeltaByteArray:
		blockSize, first := binary.Uvarint(values)
		miniblocks, second := binary.Uvarint(values[first:])
		stored, _ := binary.Uvarint(values[first+second:])
		return blockSize <= maxValues && miniblocks <= blockSize && (stored == count || stored < count && !required)
	}
	return true
}

// sections returns a data page's definition levels and values.
// It fails on levels that are not run-length encoded, as they have been since Parquet 1.0.
func (p *checkedPages) sections(page file.Page) (definitions, values []byte, ok bool) {
	values = page.Data()
	switch page := page.(type) {
	case *file.DataPageV2:
		values = values[page.RepetitionLevelByteLen():]
		return values[:page.DefinitionLevelByteLen()], values[page.DefinitionLevelByteLen():], true
	case *file.DataPageV1:
		ok = true
		cut := func(maxLevel int16, encoding parquet.Encoding) (levels []byte) {
			if maxLevel > 0 {
				size := binary.LittleEndian.Uint32(values)
				levels, values, ok = values[4:][:size], values[4:][size:], ok && encoding == parquet.Encodings.RLE
			}
			return levels
		}
		cut(p.column.MaxRepetitionLevel(), page.RepetitionLevelEncoding())
		definitions = cut(p.column.MaxDefinitionLevel(), page.DefinitionLevelEncoding())
	}
	return definitions, values, ok
}

// runsCover reports whether data, in Parquet's hybrid of runs and bit-packed groups,
// holds at least count levels of the given width.
func runsCover(data []byte, width int, count uint64) bool {
	for covered := uint64(0); covered < count; {
		header, used := binary.Uvarint(data)
		length, size := header>>1, (width+7)/8
		if used <= 0 || used > binary.MaxVarintLen32 || length == 0 || length > maxValues {
			return false
		}
		data = data[used:]
		if packed := header&1 == 1; packed {
			size = min(int(length)*width, len(data)) // the last group may lack its padding
			length = uint64(size * 8 / width)
		}
		if size > len(data) {
			return false
		}
		data, covered = data[size:], covered+length
	}
	return true
}
