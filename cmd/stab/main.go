// Command stab writes efficiency tests from problem statements, and measures how much they slow solutions.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"stab/stages"
)

// Exit statuses.
const (
	exitFailed    = 1
	exitUsage     = 2
	exitUnchecked = 3
)

// exitError ends the program with a status of its own, after printing err unless that is nil.
type exitError struct {
	status int
	err    error
}

func (e *exitError) Error() string { return fmt.Sprint(e.err) }

func main() { os.Exit(execute()) }

// stopSignals leaves out those that the program was told to ignore, so that a run under nohup outlives its terminal.
func stopSignals() []os.Signal {
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
}

func execute() int {
	if len(os.Args) < 2 || os.Args[1] != "grade" { // Grading waits for its programs, and would only fill the room.
		defer raiseHeapFloor()()
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the program at once.

	started := false
	root := &cobra.Command{
		Use:           "stab",
		Short:         "Write efficiency tests from problem statements, and measure how much they slow solutions",
		Version:       stages.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := cmd.ValidateRequiredFlags()
			started = err == nil
			return err
		},
	}
	root.AddCommand(
		runCommand(), checkCommand(), genCommand(), validateCommand(), ablateCommand(), reportCommand(), exportCommand(),
		solveCommand(), gradeCommand(), dedupCommand(), submitCommand(), statusCommand(), catalogCommand(), doctorCommand(),
	)
	completeChoices(root)
	root.SetOut(plainWriter{os.Stdout})
	root.SetErr(plainWriter{os.Stderr})
	cmd, err := root.ExecuteContextC(ctx)

	var (
		exit  *exitError
		usage *stages.UsageError
	)
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		if exit.err != nil {
			root.PrintErrln("stab:", exit.err)
		}
		return exit.status
	case !started || errors.As(err, &usage):
		root.PrintErrf("stab: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return exitUsage
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	root.PrintErrln("stab:", err)
	return exitFailed
}
