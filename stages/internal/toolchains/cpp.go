package toolchains

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"stab/stages/internal/sandbox"
)

const (
	cppSource = "solution.cpp"
	cppBinary = "solution"
	// The precompiled header is for this standard alone: the others are needed too rarely to repay one.
	cppStandard = "-std=gnu++17"
	cppHeader   = "bits/stdc++.h"
)

// cppFlags apply to the header and to every source. Only the first error is wanted, and no warning.
var cppFlags = []string{"-O2", "-DONLINE_JUDGE", "-pipe", "-w", "-Wfatal-errors"}

// linkChoices are tried in order, once for each compiler. Static programs start four times sooner, and gold links
// them sooner than the default linker.
func linkChoices() [][]string {
	if runtime.GOOS == "darwin" {
		return [][]string{{"-Wl,-stack_size,0x20000000"}, {}}
	}
	static := []string{"-static", "-s", "-Wl,--gc-sections"}
	return [][]string{append([]string{"-fuse-ld=gold"}, static...), static, {"-s", "-pthread"}}
}

// cpp compiles with g++.
type cpp struct {
	box   *sandbox.Sandbox
	cache *cache
	installation
}

func (c *cpp) identity() string {
	return fmt.Sprint(c.Path, c.Version, runtime.GOARCH, cppStandard, cppFlags, linkChoices())
}

func (c *cpp) compile(ctx context.Context, source, dir string) (build, error) {
	include, kit, err := c.cache.get(ctx, cacheKey("header", c.identity()), func(dir string) (build, error) {
		return c.prepare(ctx, dir)
	})
	if err != nil {
		return build{}, err
	}
	if err := os.WriteFile(filepath.Join(dir, cppSource), []byte(source), 0o600); err != nil {
		return build{}, err
	}
	attempt := func(standard string) (build, error) {
		return c.run(ctx, dir, include, slices.Concat([]string{standard, cppSource, "-o", cppBinary}, kit.Flags))
	}
	b, err := attempt(cppStandard)
	b.cpu += kit.cpu
	for _, standard := range fallbackStandards(b.Refusal) {
		if err != nil || b.transient || b.Refusal == "" {
			break
		}
		var retry build
		retry, err = attempt(standard)
		b.cpu += retry.cpu
		if retry.Refusal == "" {
			b.Refusal = ""
		}
		b.transient = retry.transient
	}
	if err != nil || b.Refusal != "" {
		return b, err
	}
	return b, os.Chmod(filepath.Join(dir, cppBinary), 0o700) // The linker was not allowed to.
}

// olderStandard matches the errors of sources whose names C++17 took (data, size, byte) or whose features it dropped.
var olderStandard = regexp.MustCompile(`ambiguous|'gets'|C\+\+17 does not allow|redeclared|invocable as const`)

// fallbackStandards orders the other standards by their promise. None helps with a missing header or symbol.
func fallbackStandards(complaint string) []string {
	switch {
	case !strings.Contains(complaint, "error:") || strings.Contains(complaint, "fatal error:"):
		return nil
	case olderStandard.MatchString(complaint):
		return []string{"-std=gnu++11", "-std=gnu++14", "-std=gnu++2a"}
	}
	return []string{"-std=gnu++2a", "-std=gnu++14"}
}

// prepare fills a folder with the precompiled header, and finds out how this machine links.
func (c *cpp) prepare(ctx context.Context, dir string) (build, error) {
	const header, probe = "all.h", "probe.cpp"
	if err := errors.Join(
		os.Mkdir(filepath.Join(dir, filepath.Dir(cppHeader)), 0o700),
		os.WriteFile(filepath.Join(dir, header), []byte("#include <"+cppHeader+">\n"), 0o600),
		os.WriteFile(filepath.Join(dir, probe), []byte("int main() { delete new int; }\n"), 0o600),
	); err != nil {
		return build{}, err
	}
	// A compiler that lacks this header can still compile sources that do not use it.
	precompiled, err := c.run(ctx, dir, "", []string{cppStandard, "-x", "c++-header", header, "-o", cppHeader + ".gch"})
	if err != nil {
		return build{}, err
	}
	if precompiled.transient {
		return build{}, fmt.Errorf("precompile %s: %s", cppHeader, precompiled.Refusal)
	}
	cpu, complaint := precompiled.cpu, ""
	for _, flags := range linkChoices() {
		linked, err := c.run(ctx, dir, "", append([]string{cppStandard, probe, "-o", "probe"}, flags...))
		if cpu += linked.cpu; err != nil || linked.Refusal == "" {
			return build{Flags: flags, cpu: cpu}, err
		}
		if linked.transient {
			// The next choice would be cached, and slow every later program's start.
			return build{}, fmt.Errorf("link an empty program: %s", linked.Refusal)
		}
		complaint = linked.Refusal
	}
	return build{}, fmt.Errorf("%w: %s cannot build an empty program: %s", ErrUnavailable, c.Path, complaint)
}

// run runs the compiler in dir. It may read no other folder of the cache than include.
func (c *cpp) run(ctx context.Context, dir, include string, args []string) (build, error) {
	command := sandbox.Command{
		Args: slices.Concat([]string{c.Path}, cppFlags, args),
		Env:  c.env, Read: c.read, Dir: dir, DirBytes: 512 << 20, Fork: true,
	}
	if include != "" {
		command.Args = append(command.Args, "-I", include)
		command.Read = append([]string{include}, c.read...)
	}
	r, err := c.box.Run(ctx, command, nil, compileLimits)
	switch {
	case err != nil || r.Status == OK:
		return build{cpu: r.CPU}, err
	case interrupted(r):
		return interruption(r), checkRoom(dir)
	}
	return refusal(firstComplaint(r.Stderr), r.CPU), nil
}

var errorLine = regexp.MustCompile(`undefined reference.*|(?m)^.*\b[Ee]rror:.*`)

func firstComplaint(stderr string) string {
	line := errorLine.FindString(stderr)
	if _, symbol, found := strings.Cut(line, "undefined reference"); found {
		return "undefined reference" + symbol
	}
	return cmp.Or(line, stderr)
}

func (c *cpp) command(p Program, limits Limits) (sandbox.Command, Limits) {
	return sandbox.Command{Args: []string{filepath.Join(p.dir, cppBinary)}, Env: c.env, Read: c.read}, limits
}

func (*cpp) outOfMemory(r Result) bool { return strings.Contains(r.Stderr, "std::bad_alloc") }
