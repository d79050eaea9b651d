// Package cpsat solves a model's groups with OR-Tools CP-SAT, in one long-lived Python process.
package cpsat

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
)

//go:embed worker.py
var script string

var (
	// ErrMissing says that the interpreter cannot import ortools.
	ErrMissing = errors.New("the Python package ortools is missing")
	// ErrUnsuited says that CP-SAT cannot hold a group in 64 bits, or did not decide it within its limits.
	ErrUnsuited = errors.New("CP-SAT cannot solve the group")
)

type reply struct {
	Status string `json:"status"`
	Level  int64  `json:"level"`
	Detail string `json:"detail"`
}

// Worker is a Python process that solves one request at a time. It is safe for concurrent use.
type Worker struct {
	// Version is that of the ortools package.
	Version string

	requests *json.Encoder
	replies  *json.Decoder
	// turn holds a token while an exchange is under way.
	turn chan struct{}
	// stop ends the process, and returns the last line that it wrote to its standard error.
	stop func() string
}

// Start runs the worker and waits until it has loaded ortools. The context covers only that wait.
func Start(ctx context.Context, python string) (*Worker, error) {
	cmd := exec.CommandContext(context.WithoutCancel(ctx), python, "-c", script)
	cmd.Env = append(os.Environ(), "PYTHONSAFEPATH=1") // import nothing from the working directory
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdin, stdout, err := startWithPipes(cmd)
	if err != nil {
		return nil, fmt.Errorf("starting Python for CP-SAT: %w", err)
	}
	w := &Worker{requests: json.NewEncoder(stdin), replies: json.NewDecoder(stdout), turn: make(chan struct{}, 1)}
	w.stop = sync.OnceValue(func() string {
		_ = cmd.Process.Kill() // it fails only if the process has ended already
		ending := fmt.Sprint(cmd.Wait())
		lines := strings.Split(strings.TrimSpace(ending+"\n"+stderr.String()), "\n")
		return lines[len(lines)-1]
	})
	greeting, err := w.exchange(ctx, nil)
	if err == nil && greeting.Status != "ready" {
		err = fmt.Errorf("%w (%s): install it with `%s -m pip install ortools`", ErrMissing, greeting.Detail, python)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	w.Version = greeting.Detail
	return w, nil
}

func startWithPipes(cmd *exec.Cmd) (io.Writer, io.Reader, error) {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, nil, errors.Join(err, stdin.Close())
	}
	return stdin, stdout, cmd.Start()
}

// Close ends the process. Calls that are under way, and later ones, fail.
func (w *Worker) Close() { w.stop() }

// Maximize returns the highest level of the goal that the group can reach, or false if it reaches none.
func (w *Worker) Maximize(ctx context.Context, m *model.Model, group model.Group, goal model.Goal) (interval.Int, bool, error) {
	if goal.Levels.Empty() {
		return interval.Zero, false, nil
	}
	request, ok := encode(m, group, goal)
	if !ok {
		return interval.Zero, false, ErrUnsuited
	}
	answer, err := w.exchange(ctx, request)
	if err == nil && answer.Status == "undecided" {
		err = ErrUnsuited
	}
	return interval.Of(answer.Level), answer.Status == "optimal", err
}

// exchange sends a request, unless it is nil, and reads a reply. If the context ends first,
// the exchange goes on without the caller, so that the next one starts in step.
func (w *Worker) exchange(ctx context.Context, request *program) (reply, error) {
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return reply{}, ctx.Err()
	}
	var answer reply
	done := make(chan error, 1)
	go func() {
		defer func() { <-w.turn }()
		done <- w.roundTrip(request, &answer)
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
		return reply{}, ctx.Err()
	}
}

func (w *Worker) roundTrip(request *program, answer *reply) error {
	var err error
	if request != nil {
		err = w.requests.Encode(request)
	}
	if err == nil {
		err = w.replies.Decode(answer)
	}
	if err != nil {
		return fmt.Errorf("the CP-SAT worker stopped (%s): %w", w.stop(), err)
	}
	return nil
}
