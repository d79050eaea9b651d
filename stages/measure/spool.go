package measure

import (
	"errors"
	"fmt"
	"os"
)

// spool keeps outputs out of memory, in a file without a name, which no crash can leave behind.
// The zero value is ready.
type spool struct {
	file *os.File
	size int64
}

// extent is where a spool holds one output.
type extent struct {
	offset int64
	length int
}

func (s *spool) write(data []byte) (extent, error) {
	if s.file == nil {
		file, err := os.CreateTemp("", "stab-outputs-")
		if err != nil {
			return extent{}, fmt.Errorf("keeping an output: %w", err)
		}
		if err := os.Remove(file.Name()); err != nil {
			return extent{}, errors.Join(err, file.Close())
		}
		s.file = file
	}
	e := extent{s.size, len(data)}
	if _, err := s.file.WriteAt(data, e.offset); err != nil {
		return extent{}, fmt.Errorf("keeping an output of %d bytes: %w", len(data), err)
	}
	s.size += int64(len(data))
	return e, nil
}

func (s *spool) read(e extent) ([]byte, error) {
	data := make([]byte, e.length)
	if _, err := s.file.ReadAt(data, e.offset); err != nil {
		return nil, fmt.Errorf("reading a kept output: %w", err)
	}
	return data, nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}
