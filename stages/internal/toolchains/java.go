package toolchains

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"stab/stages/internal/sandbox"
)

const (
	// jvmOverhead is allowed on top of the heap, for stacks, classes and compiled code.
	jvmOverhead = 384 << 20
	// jvmReserve is address space that the JVM maps and never touches.
	jvmReserve = 16 << 30
)

// jvmFlags make the JVM's threads and sizes independent of the machine, and keep its messages off standard output.
var jvmFlags = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=1", "-XX:-UsePerfData",
	"-XX:-UseContainerSupport", "-XX:+DisableAttachMechanism", "-XX:+DisplayVMOutputToStderr", "-XX:-PrintWarnings",
	"-Xshare:auto", "-Dfile.encoding=UTF-8",
}

// jvm returns the command that starts a class from a folder.
func jvm(i installation, dir, class string, flags ...string) sandbox.Command {
	return sandbox.Command{
		Args:    slices.Concat([]string{i.Path}, jvmFlags, flags, []string{"-cp", dir, class}),
		Env:     i.env,
		Read:    append([]string{dir}, i.read...),
		Reserve: jvmReserve,
	}
}

// java compiles through one javac and runs each program in a JVM of its own.
type java struct {
	javac *javac
	installation
}

func (j *java) identity() string { return j.javac.identity() }

func (j *java) compile(ctx context.Context, source, dir string) (build, error) {
	b, classes, err := j.javac.compile(ctx, source)
	if err != nil || b.Refusal != "" {
		return b, err
	}
	for name, code := range classes {
		path := filepath.Join(dir, strings.ReplaceAll(name, ".", "/")+".class")
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return storeFailure(b, err)
		}
		if err := os.WriteFile(path, code, 0o600); err != nil {
			return storeFailure(b, err)
		}
	}
	return b, nil
}

// storeFailure blames the source for a class whose name no file can have.
func storeFailure(b build, err error) (build, error) {
	if errors.Is(err, syscall.ENAMETOOLONG) {
		return refusal("the name of a class or package is too long", b.cpu), nil
	}
	return b, err
}

// command gives the whole memory limit to the heap, as judges do.
func (j *java) command(p Program, limits Limits) (sandbox.Command, Limits) {
	heap := fmt.Sprintf("%dm", max(limits.Memory>>20, 8))
	limits.Memory += jvmOverhead
	return jvm(j.installation, p.dir, p.entry, "-Xms"+heap, "-Xmx"+heap, "-Xss256m", "-DONLINE_JUDGE=true",
		// Otherwise the error ends only the thread that many solutions start, and the exit status is 0.
		"-XX:+ExitOnOutOfMemoryError"), limits
}

func (*java) outOfMemory(r Result) bool {
	const report = "java.lang.OutOfMemoryError"
	// Some JVMs announce their exit on standard output whatever the flags say.
	tail := r.Stdout[max(len(r.Stdout)-256, 0):]
	return strings.Contains(r.Stderr, report) || bytes.Contains(tail, []byte(report))
}
