// Package sandbox runs untrusted programs confined and measures them.
package sandbox

// Input is a standard input that is prepared once and read by any number of runs, also at the same time.
type Input struct{}

// Close releases the input.
func (in *Input) Close() error { return nil }
