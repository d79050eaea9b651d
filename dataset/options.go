package dataset

import (
	"context"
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

// OpenWith is Open for any location, hf:OWNER/NAME included. Split downloads the files
// of a split, until ctx ends.
func OpenWith(ctx context.Context, location string, options Options) (*Dataset, error) {
	if hub.IsLocation(location) {
		return openHub(ctx, location, options)
	}
	return Open(location)
}

// Absolute returns a location that means the same from any working directory.
func Absolute(location string) string {
	if absolute, err := filepath.Abs(location); err == nil && location != "" && !hub.IsLocation(location) {
		return absolute
	}
	return location
}
