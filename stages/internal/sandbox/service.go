package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// Service is a confined program that stays alive and is spoken to through its standard streams.
type Service struct {
	stdin, stdout *os.File
	cancel        context.CancelFunc

	done   chan struct{}
	result Result
	err    error
}

// Start starts a service. The limits apply to its whole life, except Output, which does not apply.
func (s *Sandbox) Start(c Command, limits Limits) (*Service, error) {
	childIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("open standard input: %w", err)
	}
	stdout, childOut, err := os.Pipe()
	if err != nil {
		release(childIn, stdin)
		return nil, fmt.Errorf("open standard output: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	service := &Service{stdin: stdin, stdout: stdout, cancel: cancel, done: make(chan struct{})}
	j := job{Command: c, Limits: limits.WithDefaults(), Mode: s.mode, Service: true}
	go func() {
		defer release(childIn, childOut)
		defer close(service.done)
		service.result, service.err = s.execute(ctx, j, childIn, childOut)
	}()
	return service, nil
}

// Write writes to the program's standard input.
func (s *Service) Write(p []byte) (int, error) { return s.stdin.Write(p) }

// Read reads from the program's standard output.
func (s *Service) Read(p []byte) (int, error) { return s.stdout.Read(p) }

// Stop ends the program, and with it any Read or Write in progress. If the program had ended by itself, the
// Result says how; otherwise it is empty. Stop may be called more than once.
func (s *Service) Stop() (Result, error) {
	s.cancel()
	<-s.done
	release(s.stdin, s.stdout)
	if errors.Is(s.err, context.Canceled) {
		return Result{}, nil
	}
	return s.result, s.err
}
