package dataset

import (
	"io"
	"path/filepath"

	"stab/dataset/hub"
)

// Options say how a dataset is opened. The zero value will do.
type Options struct {
	// Progress is told of downloads.
	Progress io.Writer
	// CacheDir keeps what is learnt from reading a large JSON Lines file.
	CacheDir string
	// StatementsOnly promises that only StatementOnly will be read, so that less is downloaded.
	StatementsOnly bool
}

// Absolute returns a location that means the same from any working directory.
func Absolute(location string) string {
	if absolute, err := filepath.Abs(location); err == nil && location != "" && !hub.IsLocation(location) {
		return absolute
	}
	return location
}
