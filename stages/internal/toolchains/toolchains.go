// Package toolchains compiles and runs solutions and generators in the sandbox.
package toolchains

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"stab/dataset"
	"stab/stages/internal/sandbox"
)

// The sandbox's vocabulary, so that callers need one import.
type (
	// Limits bound one run.
	Limits = sandbox.Limits
	// Result is what a program did.
	Result = sandbox.Result
	// Status says how a run ended.
	Status = sandbox.Status
	// Input is a prepared standard input.
	Input = sandbox.Input
)

// The ways in which a run ends.
const (
	OK           = sandbox.OK
	TimeLimit    = sandbox.TimeLimit
	MemoryLimit  = sandbox.MemoryLimit
	OutputLimit  = sandbox.OutputLimit
	RuntimeError = sandbox.RuntimeError
)

// Options configure Open.
type Options struct {
	// CacheDir keeps compiled programs between runs. When empty, they last until Close.
	CacheDir string
	// Python names the interpreter for solutions, such as "pypy3". The default is python3.
	Python string
	// Unconfined leaves files and processes open, as --sandbox off does. Unfiltered leaves only the limits.
	Unconfined, Unfiltered bool
}

// Program is a compiled solution.
type Program struct {
	Language dataset.Language
	// CompileCPU is the CPU time that compiling used; 0 when the program came from the cache.
	CompileCPU time.Duration

	dir string
	// entry is Java's main class.
	entry string
	// driver is a Python script and its arguments; see DrivenBy.
	driver []string
	// arguments go to a program that is not in Python.
	arguments []string
	// workDir and workBytes are set by RunIn.
	workDir   string
	workBytes int64
}

// WithArguments returns a C++ or Java program that is given these. A Python program gets its own through DrivenBy.
func (p Program) WithArguments(arguments []string) Program {
	if p.Language != dataset.Python {
		p.arguments = arguments
	}
	return p
}

// DrivenBy returns a Python program that is started by a script of the caller's. The script is given args, then the
// folder that holds the marshalled solution.code, then the site-packages folders. Other languages ignore it.
func (p Program) DrivenBy(script string, args ...string) Program {
	p.driver = append([]string{script}, args...)
	return p
}

// ErrUnavailable is wrapped by Compile's error for a language that has no usable tool.
var ErrUnavailable = errors.New("language unavailable")

// language is what differs between Python, C++ and Java.
type language interface {
	// identity is everything but the source that decides what compile makes.
	identity() string
	// compile fills an empty folder with a program.
	compile(ctx context.Context, source, dir string) (build, error)
	// command says how to run a program, and may add the runtime's own needs to the limits.
	command(p Program, limits Limits) (sandbox.Command, Limits)
	// outOfMemory recognises the runtime's report of a failed allocation.
	outOfMemory(r Result) bool
}

// Toolchains compiles and runs programs. It is safe for concurrent use.
type Toolchains struct {
	box       *sandbox.Sandbox
	cache     *cache
	tools     []Tool
	languages map[dataset.Language]language
	generator *python
	javac     *javac

	mu sync.Mutex
	// broken holds the languages whose tool was found but does not work, which takes seconds to find out.
	broken map[dataset.Language]error
}

// Open finds the tools and starts the sandbox. Python is required; a missing compiler only removes its language.
func Open(ctx context.Context, o Options) (*Toolchains, error) {
	mode := sandbox.Confined
	if o.Unfiltered {
		mode = sandbox.Off
	} else if o.Unconfined {
		mode = sandbox.Filtered
	}
	box, err := sandbox.Open(mode)
	if err != nil {
		return nil, err
	}
	t := &Toolchains{box: box, languages: map[dataset.Language]language{}, broken: map[dataset.Language]error{}}
	if err := t.setUp(ctx, o); err != nil {
		return nil, errors.Join(err, box.Close())
	}
	return t, nil
}

// CheckSandbox returns nil if programs can be confined here, and otherwise says why not.
func CheckSandbox() error {
	_, err := sandbox.Confinement()
	return err
}

func (t *Toolchains) setUp(ctx context.Context, o Options) (err error) {
	if o.CacheDir == "" {
		o.CacheDir = filepath.Join(t.box.TempDir(), "cache")
	}
	if t.cache, err = openCache(o.CacheDir, cacheBytes); err != nil {
		return fmt.Errorf("open the cache of compiled programs: %w", err)
	}
	found := findAll(ctx, o.Python)
	if err := ctx.Err(); err != nil {
		return err
	}
	t.tools = found.tools()
	if found.python.Missing != "" {
		return errors.New(found.python.Missing)
	}
	t.generator = &python{box: t.box, installation: found.python}
	t.languages[dataset.Python] = t.generator
	if o.Python != "" {
		// The choice of an interpreter for solutions must not change the generated tests.
		if standard := findPython(ctx, ""); standard.Missing == "" {
			t.generator = &python{box: t.box, installation: standard}
		}
	}
	if found.cpp.Missing == "" {
		t.languages[dataset.CPP] = &cpp{box: t.box, cache: t.cache, installation: found.cpp}
	}
	if found.java.Missing == "" {
		t.javac = newJavac(t.box, t.cache, found.java)
		t.languages[dataset.Java] = &java{javac: t.javac, installation: found.java}
	}
	return t.generator.check(ctx)
}

// Close ends every helper process and removes the scratch folders.
func (t *Toolchains) Close() error {
	err := t.box.Close()
	if t.javac != nil {
		t.javac.close()
	}
	return err
}

// Tools returns the tools of Python, C++ and Java, in that order, whether found or not.
func (t *Toolchains) Tools() []Tool { return slices.Clone(t.tools) }

// Has reports whether programs in the language can be compiled and run.
func (t *Toolchains) Has(language dataset.Language) bool { return t.languages[language] != nil }

func (t *Toolchains) lookUp(name dataset.Language) (language, error) {
	if l := t.languages[name]; l != nil {
		return l, nil
	}
	for _, tool := range t.tools {
		if tool.Language == name {
			return nil, fmt.Errorf("%w: %s", ErrUnavailable, tool.Missing)
		}
	}
	return nil, fmt.Errorf("%w: %q is not supported", ErrUnavailable, name)
}

// Compile prepares a source for Run. A fault of the source is a *CompileError.
func (t *Toolchains) Compile(ctx context.Context, language dataset.Language, source string) (Program, error) {
	l, err := t.lookUp(language)
	if err != nil {
		return Program{}, err
	}
	source = strings.TrimPrefix(source, "\uFEFF")
	dir, b, err := t.cache.get(ctx, cacheKey(string(language), l.identity(), source), func(dir string) (build, error) {
		return t.build(ctx, language, l, source, dir)
	})
	if err != nil {
		return Program{}, fmt.Errorf("compile %s: %w", language, err)
	}
	if b.Refusal != "" {
		return Program{}, &CompileError{Language: language, Message: b.Refusal, Python2: b.Python2, CPU: b.cpu}
	}
	return Program{Language: language, CompileCPU: b.cpu, dir: dir, entry: b.Entry}, nil
}

// build compiles, unless the language's tool has already proved unusable.
func (t *Toolchains) build(ctx context.Context, name dataset.Language, l language, source, dir string) (build, error) {
	t.mu.Lock()
	err := t.broken[name]
	t.mu.Unlock()
	if err != nil {
		return build{}, err
	}
	b, err := l.compile(ctx, source, dir)
	if errors.Is(err, ErrUnavailable) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.broken[name] = err
	}
	return b, err
}

// NewInput prepares a standard input. The caller closes it.
func NewInput(data []byte) (*Input, error) { return sandbox.NewInput(data) }

// Run runs a program on an input, which may be nil. Whatever the program does is a Result: an error means that
// the context ended or the harness broke.
func (t *Toolchains) Run(ctx context.Context, p Program, in *Input, limits Limits) (Result, error) {
	l, err := t.lookUp(p.Language)
	if err != nil {
		return Result{}, err
	}
	if err := touch(p.dir); err != nil {
		return Result{}, fmt.Errorf("the compiled program is gone: %w", err)
	}
	command, limits := l.command(p, limits.WithDefaults())
	command.Args = append(command.Args, p.arguments...)
	command.Dir, command.DirBytes = p.workDir, p.workBytes
	r, err := t.box.Run(ctx, command, in, limits)
	return classify(l, r), err
}

// Generate calls generate() in a Python source. Stdout is its result, and Stderr the traceback of a failure.
func (t *Toolchains) Generate(ctx context.Context, source string, limits Limits) (Result, error) {
	r, err := t.generator.runScript(ctx, generateScript, source, limits)
	if err == nil && r.Status == OK && !strings.HasSuffix(r.Stderr, generatedMark) {
		r.Status, r.Reason = RuntimeError, "the process exited before generate() returned"
	}
	r.Stderr = strings.TrimSuffix(r.Stderr, generatedMark)
	return classify(t.generator, r), err
}

// classify turns a crash for want of memory into the status that it deserves.
func classify(l language, r Result) Result {
	if r.Status == RuntimeError && l.outOfMemory(r) {
		r.Status = MemoryLimit
	}
	return r
}
