package main

import (
	"io"

	"stab/dataset/progress"
)

// plainWriter keeps the control characters in a problem's text from acting on the terminal.
type plainWriter struct{ io.Writer }

func (w plainWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.Writer, progress.Plain(string(text)))
	return len(text), err
}

// Unwrap lets a progress bar reach the terminal itself.
func (w plainWriter) Unwrap() io.Writer { return w.Writer }
