package sandbox

import (
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

const (
	// launcherName, as the first argument, turns any binary that links this package into a launcher.
	launcherName = "stab-launcher"
	socketFD     = 3
)

// The launcher never leaves init, and so stays on the main thread: children are tied to the thread that forked them.
func init() {
	if len(os.Args) != 2 || os.Args[0] != launcherName {
		return
	}
	if err := serve(os.Args[1]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", launcherName, err)
		syscall.Exit(1)
	}
	syscall.Exit(0)
}

// server is the state of a launcher process.
type server struct {
	spawner *spawner
	scratch string
	// orders is closed when the Sandbox has closed or its process has died.
	orders chan order
}

// order is a request with its files.
type order struct {
	request
	streams []*os.File
}

func serve(root string) error {
	// A scheduler may signal every process of a job. The launcher waits for the caller's end, to clean up after it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	if err := hideInheritedFiles(); err != nil {
		return err
	}
	w, err := newWire(os.NewFile(socketFD, "sandbox"))
	if err != nil {
		return err
	}
	s := &server{orders: make(chan order)}
	if s.scratch, err = os.MkdirTemp(root, "run-"); err != nil {
		return err
	}
	if s.spawner, err = newSpawner(root); err != nil {
		return err
	}
	go s.listen(w)
	s.obey(w)
	// The launchers race to do this, and the last one succeeds. Close and sweep deal with any remainder.
	_ = removeAll(root)
	return nil
}

// obey runs jobs until the caller is gone.
func (s *server) obey(w *wire) {
	for o := range s.orders {
		if o.Cancel {
			continue // The job ended first.
		}
		result := s.run(o.Job, o.streams)
		release(o.streams...)
		if w.send(result) != nil {
			return
		}
	}
}

func (s *server) listen(w *wire) {
	defer close(s.orders)
	for {
		var o order
		if w.receive(&o.request) != nil {
			return
		}
		if !o.Cancel {
			o.streams = w.takeFiles()
		}
		s.orders <- o
	}
}

// hideInheritedFiles keeps descriptors that the user's shell left open away from programs.
func hideInheritedFiles() error {
	dir, err := os.Open(descriptorDir)
	if err != nil {
		return err
	}
	defer release(dir)
	names, err := dir.Readdirnames(0)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil && fd >= streamCount {
			syscall.CloseOnExec(fd)
		}
	}
	return err
}

func (s *server) run(j job, streams []*os.File) outcome {
	if len(streams) != streamCount {
		return outcome{Error: fmt.Sprintf("received %d of %d standard streams: is the open-file limit too low?", len(streams), streamCount)}
	}
	if j.Dir == "" {
		j.Dir = s.scratch
	}
	o, err := s.supervise(j, streams)
	if clearErr := clearDir(s.scratch); err == nil {
		err = clearErr
	}
	if err != nil {
		o.Error = err.Error()
	}
	return o
}
