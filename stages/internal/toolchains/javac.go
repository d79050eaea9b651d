package toolchains

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"stab/stages/internal/sandbox"
)

//go:embed scripts/CompileServer.java
var compileServerSource string

const (
	compileServerClass = "CompileServer"
	// The server lives as long as it is needed. Each request has a deadline of its own.
	serverLifetime  = 365 * 24 * time.Hour
	requestDeadline = 2 * time.Minute
)

// javac compiles sources, one at a time, in a JVM that is started at the first request and after any failure.
type javac struct {
	box   *sandbox.Sandbox
	cache *cache
	installation

	// turn is a lock on the fields below that can be waited for under a context.
	turn   chan struct{}
	server *sandbox.Service
	// reported is the server's CPU time that earlier builds have accounted for.
	reported time.Duration
}

func newJavac(box *sandbox.Sandbox, cache *cache, i installation) *javac {
	return &javac{box: box, cache: cache, installation: i, turn: make(chan struct{}, 1)}
}

func (j *javac) identity() string { return cacheKey(j.Path, j.Version, compileServerSource) }

// close releases the server's pipes, after the sandbox has ended it.
func (j *javac) close() {
	j.turn <- struct{}{}
	defer func() { <-j.turn }()
	if j.server != nil {
		_, _ = j.server.Stop() // It can only report that the sandbox is closed.
		j.server = nil
	}
}

// compile returns the class files of a source by their binary names.
func (j *javac) compile(ctx context.Context, source string) (build, map[string][]byte, error) {
	select {
	case j.turn <- struct{}{}:
		defer func() { <-j.turn }()
	case <-ctx.Done():
		return build{}, nil, ctx.Err()
	}
	if j.server == nil {
		if err := j.start(ctx); err != nil {
			return build{}, nil, err
		}
	}
	reply, err := j.ask(ctx, source)
	if err != nil {
		b, err := j.abandon(ctx, err)
		return b, nil, err
	}
	cpu := reply.cpu - j.reported
	j.reported = reply.cpu
	if reply.complaint != "" {
		return refusal(reply.complaint, cpu), nil, nil
	}
	return build{Entry: reply.mainClass, cpu: cpu}, reply.classes, nil
}

// ask stops the server if the context ends or the deadline passes, which ends the exchange.
func (j *javac) ask(ctx context.Context, source string) (javacReply, error) {
	ctx, cancel := context.WithTimeout(ctx, requestDeadline)
	defer cancel()
	server := j.server
	keep := context.AfterFunc(ctx, func() { _, _ = server.Stop() }) // abandon asks again for the result.
	reply, err := exchange(server, source)
	if !keep() {
		return javacReply{}, ctx.Err()
	}
	return reply, err
}

// abandon drops a server that failed to answer, and works out whose fault that was.
func (j *javac) abandon(ctx context.Context, cause error) (build, error) {
	r, err := j.server.Stop()
	j.server = nil
	if err := errors.Join(ctx.Err(), err); err != nil {
		return build{}, err
	}
	r.CPU = max(r.CPU-j.reported, 0)
	if r.Reason == "" {
		r.Reason = cause.Error()
	}
	return interruption(r), nil
}

func (j *javac) start(ctx context.Context) error {
	dir, b, err := j.cache.get(ctx, cacheKey("server", j.identity()), func(dir string) (build, error) {
		return j.buildServer(ctx, dir)
	})
	if err != nil {
		return err
	}
	command := jvm(j.installation, dir, compileServerClass, "-Xms64m", "-Xmx1g", "-Xss64m", "-XX:TieredStopAtLevel=1")
	j.reported = -b.cpu // The first build also accounts for building the server.
	j.server, err = j.box.Start(command, Limits{CPU: serverLifetime, Wall: serverLifetime, Memory: compileLimits.Memory})
	return err
}

func (j *javac) buildServer(ctx context.Context, dir string) (build, error) {
	const file = compileServerClass + ".java"
	if err := os.WriteFile(filepath.Join(dir, file), []byte(compileServerSource), 0o600); err != nil {
		return build{}, err
	}
	args := []string{filepath.Join(filepath.Dir(j.Path), "javac"), "-J-Xmx256m", "-J-XX:TieredStopAtLevel=1", file}
	for _, flag := range jvmFlags {
		args = append(args, "-J"+flag)
	}
	r, err := j.box.Run(ctx, sandbox.Command{Args: args, Env: j.env, Read: j.read, Dir: dir, Reserve: jvmReserve}, nil, compileLimits)
	switch {
	case err != nil || r.Status == OK:
	case interrupted(r):
		err = fmt.Errorf("build the compile server: %s", interruption(r).Refusal)
	default:
		err = fmt.Errorf("%w: %s does not work in the sandbox: %s", ErrUnavailable, args[0], r.Reason)
	}
	return build{cpu: r.CPU}, err
}

// javacReply is the server's answer. CompileServer.java describes the protocol.
type javacReply struct {
	cpu                  time.Duration
	complaint, mainClass string
	classes              map[string][]byte
}

func exchange(server io.ReadWriter, source string) (javacReply, error) {
	request := binary.BigEndian.AppendUint32(nil, uint32(len(source)))
	if _, err := server.Write(append(request, source...)); err != nil {
		return javacReply{}, err
	}
	var err error
	next := func() (field []byte) {
		if err == nil {
			field, err = readField(server)
		}
		return field
	}
	nanoseconds := string(next())
	reply := javacReply{complaint: string(next()), mainClass: string(next()), classes: map[string][]byte{}}
	for name := next(); len(name) > 0; name = next() {
		reply.classes[string(name)] = next()
	}
	if err != nil {
		return javacReply{}, err
	}
	cpu, err := strconv.ParseInt(nanoseconds, 10, 64)
	reply.cpu = time.Duration(cpu)
	return reply, err
}

func readField(r io.Reader) ([]byte, error) {
	const maxFieldBytes = 64 << 20
	var size uint32
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	if size > maxFieldBytes {
		return nil, fmt.Errorf("the compile server announced %d bytes", size)
	}
	field := make([]byte, size)
	_, err := io.ReadFull(r, field)
	return field, err
}
