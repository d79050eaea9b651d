package batch

import (
	"bufio"
	"errors"
	"hash/crc32"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// checksums follows Arrow through the pages of a column chunk and checks their CRCs, which Arrow ignores.
type checksums struct {
	// pages is nil after a page without a checksum: writers give one to every page or to none.
	pages *bufio.Reader
}

func newChecksums(source io.ReaderAt, chunk span) *checksums {
	return &checksums{bufio.NewReader(io.NewSectionReader(source, chunk.start, chunk.end-chunk.start))}
}

// checkNext reads one more page. Call it once Arrow has accepted that page's header and size.
func (c *checksums) checkNext() error {
	if c.pages == nil {
		return nil
	}
	var header format.PageHeader
	if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(c.pages)).Decode(&header); err != nil || header.CRC == 0 {
		c.pages = nil
		return nil //nolint:nilerr // Arrow has read this header, and it is the judge of headers.
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, c.pages, int64(header.CompressedPageSize)); err != nil {
		return err
	}
	if sum.Sum32() != uint32(header.CRC) {
		return errors.New("a page does not match its checksum")
	}
	return nil
}
