package toolchains

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"stab/dataset"
)

// Tool is a compiler or interpreter, found or not.
type Tool struct {
	Language            dataset.Language
	Name, Path, Version string
	// Missing says what is wrong and how to get the tool; empty when it is usable.
	Missing string
}

// installation is a tool with what it needs inside the sandbox.
type installation struct {
	Tool
	read, env []string
	// packages are Python's site-packages folders.
	packages []string
}

type installations struct{ python, cpp, java installation }

func (i installations) tools() []Tool { return []Tool{i.python.Tool, i.cpp.Tool, i.java.Tool} }

// Find looks for the tools of Python, C++ and Java, in that order. An empty python means python3.
func Find(ctx context.Context, python string) []Tool { return findAll(ctx, python).tools() }

func findAll(ctx context.Context, python string) installations {
	var found installations
	var group sync.WaitGroup
	group.Go(func() { found.python = findPython(ctx, python) })
	group.Go(func() { found.cpp = findCPP(ctx) })
	group.Go(func() { found.java = findJava(ctx) })
	group.Wait()
	return found
}

// newInstallation passes on the library path, on which tools from a cluster's environment modules depend.
func newInstallation(language dataset.Language, name string) installation {
	i := installation{Tool: Tool{Language: language, Name: name}}
	var libraries []string
	for _, dir := range filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")) {
		// An entry such as "." or the home folder must not open the user's files.
		if filepath.IsAbs(dir) && strings.HasPrefix(filepath.Base(dir), "lib") {
			libraries = append(libraries, dir)
		}
	}
	if len(libraries) > 0 {
		i.read, i.env = libraries, []string{"LD_LIBRARY_PATH=" + strings.Join(libraries, ":")}
	}
	return i
}

// missing marks the tool as unusable, and names the package that provides it.
func (i installation) missing(err error, aptPackage, brewPackage string) installation {
	install := "apt install " + aptPackage
	if runtime.GOOS == "darwin" {
		install = "brew install " + brewPackage
	}
	i.Missing = fmt.Sprintf("%v; get it with `%s` or the like", err, install)
	return i
}

// allowBeneath lets the tool read some folders of its prefix. The prefix itself could be the user's home.
func (i *installation) allowBeneath(prefix string, names ...string) {
	for _, name := range names {
		i.read = append(i.read, filepath.Join(prefix, name))
	}
}

// ask runs one of the user's own tools, unconfined, and returns both of its output streams.
func ask(ctx context.Context, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, name, args...)
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	text := strings.TrimSpace(string(output))
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not on PATH", name)
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s does not exist", name)
	case err != nil:
		return "", fmt.Errorf("%s does not work (%w): %.200s", name, err, firstLine(text))
	}
	return text, nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// findPython asks the interpreter where it really is, which skips shims such as pyenv's.
func findPython(ctx context.Context, name string) installation {
	i := newInstallation(dataset.Python, cmp.Or(name, "python3"))
	var answer struct {
		Executable, Version string
		Supported           bool
		Read, Packages      []string
	}
	text, err := ask(ctx, i.Name, "-E", "-c", describeScript)
	if err == nil && json.Unmarshal([]byte(lastLine(text)), &answer) != nil {
		err = fmt.Errorf("%s is not a Python interpreter: it printed %.80q", i.Name, text)
	}
	if err == nil && !answer.Supported {
		err = fmt.Errorf("%s is %s, but 3.9 or later is needed", i.Name, answer.Version)
	}
	if err != nil && strings.Contains(i.Name, "pypy") {
		return i.missing(err, "pypy3", "pypy3")
	} else if err != nil {
		return i.missing(err, "python3", "python")
	}
	i.Path, i.Version, i.packages = answer.Executable, answer.Version, answer.Packages
	i.read = slices.Concat(i.read, answer.Read, linkedFolders(i.Path))
	return i
}

func findCPP(ctx context.Context) installation {
	i := newInstallation(dataset.CPP, "g++")
	version, err := ask(ctx, i.Name, "--version")
	if err == nil {
		i.Path, err = compilerPath(i.Name)
	}
	if err != nil {
		return i.missing(err, "g++", "gcc")
	}
	i.Version = firstLine(version)
	bin := filepath.Dir(i.Path)
	i.allowBeneath(filepath.Dir(bin), "bin", "include", "lib", "lib64", "libexec")
	// The assembler, the linker and the system's headers may each be installed somewhere else.
	if machine, err := ask(ctx, i.Path, "-dumpmachine"); err == nil && machine != "" {
		i.allowBeneath(filepath.Dir(bin), machine)
	}
	path := bin
	if assembler, err := compilerPath("as"); err == nil {
		i.allowBeneath(filepath.Dir(filepath.Dir(assembler)), "bin", "lib", "lib64")
		path += ":" + filepath.Dir(assembler)
		i.read = append(i.read, linkedFolders(assembler)...)
	}
	if proper, err := ask(ctx, i.Path, "-print-prog-name=cc1plus"); err == nil {
		i.read = append(i.read, linkedFolders(i.Path, proper)...)
	}
	i.env = append(i.env, "PATH="+path+":/usr/bin:/bin", "LC_ALL=C")
	return i
}

// compilerPath finds a program on PATH, past the wrappers of ccache, which needs a home folder to write to.
func compilerPath(name string) (string, error) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path, err := exec.LookPath(filepath.Join(dir, name))
		if err != nil || !filepath.IsAbs(path) {
			continue
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil || filepath.Base(target) == "ccache" {
			continue
		}
		if filepath.Dir(target) == filepath.Dir(path) {
			return path, nil // Compilers choose their language by the name under which they are called.
		}
		return target, nil
	}
	return "", fmt.Errorf("%s is not on PATH", name)
}

var javaProperty = regexp.MustCompile(`(?m)^\s*(java\.home|java\.runtime\.version) = (.+)$`)

// findJava asks the JVM for its home, so that java and javac come from one JDK.
func findJava(ctx context.Context) installation {
	i := newInstallation(dataset.Java, "java")
	text, err := ask(ctx, i.Name, "-Xmx32m", "-XX:+UseSerialGC", "-XshowSettings:properties", "-version")
	if err != nil {
		return i.missing(err, "default-jdk-headless", "openjdk")
	}
	properties := map[string]string{}
	for _, match := range javaProperty.FindAllStringSubmatch(text, -1) {
		properties[match[1]] = match[2]
	}
	// Java 8 reports the runtime inside its JDK.
	home := strings.TrimSuffix(properties["java.home"], "/jre")
	if _, err := exec.LookPath(filepath.Join(home, "bin", "javac")); err != nil {
		return i.missing(fmt.Errorf("the Java in %q has no javac", home), "default-jdk-headless", "openjdk")
	}
	i.Path, i.Version = filepath.Join(home, "bin", "java"), properties["java.runtime.version"]
	i.allowBeneath(home, "bin", "conf", "jre", "lib", "release")
	i.read = append(i.read, linkedFiles(home)...)
	return i
}

// linkedFiles lists the links in a JDK: distributions move its settings to /etc, and Landlock judges a link's target.
func linkedFiles(home string) []string {
	var links []string
	for _, pattern := range []string{"conf/*", "conf/security/*", "lib/*.cfg", "jre/lib/*/jvm.cfg", "jre/lib/security/java.*"} {
		matches, _ := fs.Glob(os.DirFS(home), pattern) // The patterns are well formed.
		for _, match := range matches {
			if info, err := os.Lstat(filepath.Join(home, match)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
				links = append(links, filepath.Join(home, match))
			}
		}
	}
	return links
}
