package batch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	parquetMagic = "PAR1"
	// trailerBytes end a file: the length of its footer, and the magic.
	trailerBytes = 8
	// hashedTail is how much of a file's end its fingerprint covers, if the footer is shorter.
	hashedTail = 1 << 20
)

// hashTail hashes the file's size and its end. The footer there holds the offsets, sizes and
// statistics of every column chunk, so it stands for the rest.
func hashTail(hash io.Writer, source *os.File) error {
	info, err := source.Stat()
	if err != nil {
		return err
	}
	var end [trailerBytes]byte
	size := info.Size()
	if _, err := source.ReadAt(end[:], max(0, size-trailerBytes)); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if string(end[4:]) != parquetMagic {
		return fmt.Errorf("truncated Parquet file: its %d bytes end without a footer; download it again", size)
	}
	tail := min(size, max(hashedTail, trailerBytes+int64(binary.LittleEndian.Uint32(end[:]))))
	_, err = io.Copy(hash, io.MultiReader(strings.NewReader(fmt.Sprintln(size)), io.NewSectionReader(source, size-tail, tail)))
	return err
}
