package toolchains

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/stages/internal/sandbox"
)

var (
	//go:embed scripts/describe.py
	describeScript string
	//go:embed scripts/compile_solution.py
	compileScript string
	//go:embed scripts/run_solution.py
	runScript string
	//go:embed scripts/run_generator.py
	generateScript string
)

// What the scripts say to this package.
const (
	exitSyntaxError = 3
	exitPython2     = 4
	// generatedMark ends standard error once a generator's whole result has been written.
	generatedMark = "\x00generated\n"
)

// python runs an interpreter without its site module, whose start-up hooks cost more than many solutions do.
type python struct {
	box *sandbox.Sandbox
	installation
}

func (p *python) identity() string { return cacheKey(p.Path, p.Version, compileScript) }

func (p *python) interpreter(script string, args ...string) sandbox.Command {
	return sandbox.Command{
		Args: append([]string{p.Path, "-S", "-B", "-c", script}, args...),
		Env: slices.Concat(p.env, []string{
			"PYTHONHASHSEED=0", "PYTHONINTMAXSTRDIGITS=0", "PYTHONUTF8=1", "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1",
		}),
		Read: p.read,
	}
}

// runScript runs one of this package's scripts on an untrusted source.
func (p *python) runScript(ctx context.Context, script, source string, limits Limits) (Result, error) {
	in, err := sandbox.NewInput([]byte(source))
	if err != nil {
		return Result{}, err
	}
	r, err := p.box.Run(ctx, p.interpreter(script), in, limits)
	return r, errors.Join(err, in.Close())
}

// check names a broken set-up before any work starts, when it would look like a fault of every program.
func (p *python) check(ctx context.Context) error {
	r, err := p.runScript(ctx, "import math", "", compileLimits)
	if err == nil && r.Status != OK {
		err = errors.New(r.Reason)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%s does not start in the sandbox: %w; use another Python, or pass --sandbox off, or none", p.Path, err)
	}
	return err
}

func (p *python) compile(ctx context.Context, source, dir string) (build, error) {
	r, err := p.runScript(ctx, compileScript, source, compileLimits)
	switch {
	case err != nil:
		return build{}, err
	case r.ExitCode == exitSyntaxError || r.ExitCode == exitPython2:
		b := refusal(string(r.Stdout), r.CPU)
		b.Python2 = r.ExitCode == exitPython2
		return b, nil
	case r.Status != OK:
		return interruption(r), nil
	}
	return build{cpu: r.CPU}, errors.Join(
		os.WriteFile(filepath.Join(dir, "solution.py"), []byte(source), 0o600),
		os.WriteFile(filepath.Join(dir, "solution.code"), r.Stdout, 0o600),
	)
}

func (p *python) command(program Program, limits Limits) (sandbox.Command, Limits) {
	driver := program.driver
	if driver == nil {
		driver = []string{runScript}
	}
	c := p.interpreter(driver[0], slices.Concat(driver[1:], []string{program.dir}, p.packages)...)
	c.Read = slices.Concat(c.Read, p.packages, []string{program.dir})
	return c, limits
}

func (*python) outOfMemory(r Result) bool {
	exception, _, _ := strings.Cut(lastLine(strings.TrimSpace(r.Stderr)), ":")
	return strings.HasSuffix(exception, "MemoryError")
}
