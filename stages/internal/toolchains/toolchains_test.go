package toolchains

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"stab/dataset"
)

// sharedCache lets the tests precompile the C++ header once.
var sharedCache string

func TestMain(m *testing.M) {
	var err error
	if sharedCache, err = os.MkdirTemp("", "toolchains-"); err == nil {
		m.Run()
		err = os.RemoveAll(sharedCache)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func openWith(tb testing.TB, o Options, needed dataset.Language) *Toolchains {
	tb.Helper()
	o.Unconfined = o.Unconfined || CheckSandbox() != nil
	t, err := Open(tb.Context(), o)
	must(tb, err)
	tb.Cleanup(func() { must(tb, t.Close()) })
	if _, err := t.lookUp(needed); err != nil {
		tb.Skip(err)
	}
	return t
}

func open(tb testing.TB, needed dataset.Language) *Toolchains {
	tb.Helper()
	return openWith(tb, Options{CacheDir: sharedCache}, needed)
}

// solutionCase is a source that is run on "20 22" with 128 MiB.
type solutionCase struct {
	name, source string
	// status is empty for a source that does not compile.
	status Status
	// want is the output of a success, or else part of the reason.
	want string
}

func checkSolutions(t *testing.T, tc *Toolchains, language dataset.Language, cases []solutionCase) {
	t.Helper()
	in, err := NewInput([]byte("20\n22\n"))
	must(t, err)
	for _, c := range cases {
		p, err := tc.Compile(t.Context(), language, c.source)
		if refused, ok := errors.AsType[*CompileError](err); ok {
			if c.status != "" || !strings.Contains(refused.Message, c.want) || refused.Python2 != strings.Contains(c.want, "Python 2") {
				t.Errorf("%s: refused with %+v", c.name, *refused)
			}
			continue
		}
		must(t, err)
		r, err := tc.Run(t.Context(), p, in, Limits{Memory: 128 << 20})
		must(t, err)
		got := strings.TrimSpace(string(r.Stdout))
		if r.Status != c.status || r.Status == OK && got != c.want || r.Status != OK && !strings.Contains(r.Reason, c.want) {
			t.Errorf("%s: got %s (%s) and %.80q, want %s and %q", c.name, r.Status, r.Reason, got, c.status, c.want)
		}
	}
	must(t, in.Close())
}

func TestPython(t *testing.T) {
	t.Parallel()
	checkPython(t, open(t, dataset.Python), "50000")
}

func TestPyPy(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("pypy3"); err != nil {
		t.Skip(err)
	}
	tc := openWith(t, Options{Python: "pypy3"}, dataset.Python)
	checkPython(t, tc, "10000") // Its frames are several times as large.
	checkSolutions(t, tc, dataset.Python, []solutionCase{{"interpreter", "import sys; print(sys.implementation.name)", OK, "pypy"}})
	r, err := tc.Generate(t.Context(), "import sys\ndef generate(): return sys.implementation.name", Limits{})
	if err != nil || string(r.Stdout) != "cpython" {
		t.Errorf("a generator ran in %q: %v", r.Stdout, err)
	}
}

func checkPython(t *testing.T, tc *Toolchains, depth string) {
	t.Helper()
	checkSolutions(t, tc, dataset.Python, []solutionCase{
		{"main", "if __name__ == '__main__': print(int(input()) + int(input()))", OK, "42"},
		{"buffer", "import sys; b = sys.stdin.buffer; print(int(b.readline()) + int(b.read()))", OK, "42"},
		{"fstat", "import os; print(len(os.read(0, os.fstat(0).st_size)))", OK, "6"},
		{"exit", "print(1); exit(); print(2)", OK, "1"},
		{"quit", "print(1); quit(0)", OK, "1"},
		{"exit 0", "import sys; print(1); sys.exit(0)", OK, "1"},
		{"exit 1", "import sys; sys.exit(1)", RuntimeError, "exit status 1"},
		{"atexit", "import atexit; atexit.register(print, 5)", OK, "5"},
		{"clean namespace", "print([name for name in dir() if name[0] != '_'])", OK, "[]"},
		{"long integer", "print(len(str(10 ** 9130)))", OK, "9131"},
		{"fixed hashes", "import sys; print(sys.flags.hash_randomization)", OK, "0"},
		{"editor marks", "\uFEFF# coding: cp1251\r\nprint('é')\r\n", OK, "é"},
		{"deep recursion", `
import functools, sys, threading
sys.setrecursionlimit(10 ** 6)
@functools.lru_cache(None)
def depth(n): return n and depth(n - 1) + 1
threading.Thread(target=lambda: print(depth(` + depth + `))).start()`, OK, depth},
		{"large thread stack", `
import sys, threading
sys.setrecursionlimit(1 << 30)
threading.stack_size(1 << 29)
def depth(n): return n and depth(n - 1) + 1
thread = threading.Thread(target=lambda: print(depth(` + depth + `)))
thread.start(); thread.join()`, OK, depth},
		{"raised stack limit", `
import resource
_, hard = resource.getrlimit(resource.RLIMIT_STACK)
resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, hard))`, OK, ""},
		{"input by name", "print(sum(map(int, open('/dev/stdin'))))", OK, "42"},
		{"unflushed file", "import sys; sys.stdout = open(1, 'w'); print(42)", OK, "42"},
		{"huge list", "list(range(10 ** 10))", MemoryLimit, ""},
		{"removed function", "from fractions import gcd", RuntimeError, "cannot import name 'gcd'"},
		{"print statement", "x = 1\nprint \"x\"", "", "line 2: Python 2 syntax"},
		{"long literal", "x = 10L", "", "Python 2 syntax"},
		{"old except", "try: pass\nexcept ValueError, e: pass", "", "Python 2 syntax"},
		{"plain mistake", "print('a <> b'", "", "line 1"},
		{"late mistake", "return 1", "", "outside function"},
		{"null byte", "x\x00", "", "null bytes"},
	})
}

func TestCPP(t *testing.T) {
	t.Parallel()
	tc := open(t, dataset.CPP)
	if !strings.Contains(tc.Tools()[1].Version, "g++") {
		t.Skip("g++ is another compiler here")
	}
	cases := []solutionCase{
		{"all headers", `#include <bits/stdc++.h>
int main() {
#ifdef ONLINE_JUDGE
  int a, b; std::cin >> a >> b; std::cout << a + b;
#endif
}`, OK, "42"},
		{"deep stack", `#include <cstdio>
int f(int n) { volatile char pad[1000]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }
int main() { printf("%d", f(60000)); }`, OK, "60000"},
		{"untouched array", "volatile char a[1 << 30]; int main() { return a[5]; }", OK, ""},
		{"older standard", "#include <array>\nusing namespace std; int data; int main() { return data; }", OK, ""},
		{"newer standard", "consteval int f() { return 0; } int main() { return f(); }", OK, ""},
		{"allocation", "int main() { char* volatile p = new char[1LL << 40]; }", MemoryLimit, ""},
		{"crash", "int main() { *(volatile int*)8 = 1; }", RuntimeError, "SIGSEGV"},
		{"mistake", "int main() {\n return nothing; }", "", "solution.cpp:2:9: error: 'nothing' was not declared"},
		{"no main", "int f() { return 0; }", "", "undefined"},
	}
	if CheckSandbox() == nil {
		private := filepath.Join(t.TempDir(), "private.h")
		must(t, os.WriteFile(private, []byte("int main() {}\n"), 0o600))
		cases = append(cases, solutionCase{"user's file", fmt.Sprintf("#include %q", private), "", "Permission denied"})
	}
	checkSolutions(t, tc, dataset.CPP, cases)
}

func TestPrecompiledHeaderIsUsed(t *testing.T) {
	tc := open(t, dataset.CPP)
	_, err := tc.Compile(t.Context(), dataset.CPP, "int main() {}")
	must(t, err)
	compiler, _ := tc.languages[dataset.CPP].(*cpp)
	include := filepath.Join(sharedCache, cacheKey("header", compiler.identity()))
	if _, err := os.Stat(filepath.Join(include, cppHeader+".gch")); !strings.Contains(compiler.Version, "g++") {
		t.Skipf("g++ is another compiler here: %v", err)
	}
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, cppSource), []byte("#include <bits/stdc++.h>\n#error stop\n"), 0o600))
	args := append([]string{"-H", cppStandard, "-I", include, "-c", filepath.Join(dir, cppSource)}, cppFlags...)
	if trace, _ := exec.CommandContext(t.Context(), compiler.Path, args...).CombinedOutput(); !strings.HasPrefix(string(trace), "! ") {
		t.Errorf("g++ read its headers as follows:\n%.300s", trace)
	}
}

func TestJava(t *testing.T) {
	t.Parallel()
	main := func(body string) string {
		return "public static void main(String[] args) throws Exception { " + body + " }"
	}
	say := func(text string) string { return main(`System.out.println("` + text + `");`) }
	checkSolutions(t, open(t, dataset.Java), dataset.Java, []solutionCase{
		{"package", "package a.b; public class Sum {" + main(
			"java.util.Scanner s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt());") + "}", OK, "42"},
		{"public class first", "class A {" + say("A") + "} public class B {" + say("B") + "}", OK, "B"},
		{"main elsewhere", "public class A {} class Ünï {" + say("é") + "}", OK, "é"},
		{"nested", "class A { static class B {" + say("B") + "} }", OK, "B"},
		{"varargs", `class A { public static void main(String... a) { System.out.println(Boolean.getBoolean("ONLINE_JUDGE")); } }`, OK, "true"},
		{"secure random", "class A {" + main("System.out.println(new java.security.SecureRandom().nextInt(1));") + "}", OK, "0"},
		{"deep stack", "class A { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }" + main(
			"new Thread(null, () -> System.out.println(f(500000)), \"\", 1 << 30).start(); f(500000);") + "}", OK, "500000"},
		{"heap", "class A {" + main("new Thread(() -> System.out.println(new long[1 << 28].length)).start();") + "}", MemoryLimit, ""},
		{"exception", "class A {" + main("throw new IllegalStateException();") + "}", RuntimeError, "IllegalStateException"},
		{"mistake", "class A {\n int x = y; }", "", "line 2: cannot find symbol"},
		{"syntax", "class A {", "", "line 1"},
		{"no main", "class A {}", "", "no class has"},
		{"empty", "", "", "no class has"},
	})
}

func TestJavacRestartsAfterLosingItsServer(t *testing.T) {
	t.Parallel()
	tc := open(t, dataset.Java)
	const source = "class Restart { public static void main(String[] a) {} }"
	must(t, tc.javac.start(t.Context()))
	_, err := tc.javac.server.Stop()
	must(t, err)
	if _, err := tc.Compile(t.Context(), dataset.Java, source); err == nil {
		t.Fatal("a stopped server compiled")
	}
	_, err = tc.Compile(t.Context(), dataset.Java, source)
	must(t, err)
}

func TestGenerate(t *testing.T) {
	t.Parallel()
	tc := open(t, dataset.Python)
	for _, c := range []solutionCase{
		{"stray prints", "import os\nprint(1)\ndef generate():\n print(2, flush=True); os.write(1, b'3'); return 'é\\r\\n'", OK, "é\r\n"},
		{"not main", "def generate(): return 'x'\nif __name__ == '__main__': raise SystemExit(1)", OK, "x"},
		{"dataclass", "import dataclasses\n@dataclasses.dataclass\nclass A: x: 'int'\ndef generate(): return str(A(1).x)", OK, "1"},
		{"several chunks", "def generate(): return 'ab' * (1 << 20)", OK, strings.Repeat("ab", 1<<20)},
		{"too large", "def generate(): return 'a' * (5 << 20)", OutputLimit, ""},
		{"traceback", "def generate():\n return 1 // 0", RuntimeError, "\"generator.py\", line 2, in generate\n    return 1 // 0"},
		{"syntax", "def generate(:", RuntimeError, "SyntaxError"},
		{"missing", "def other(): pass", RuntimeError, "does not define generate()"},
		{"wrong type", "def generate(): return [1]", RuntimeError, "returned list, not str"},
		{"exit", "import sys\ndef generate(): sys.exit(0)", RuntimeError, "SystemExit"},
		{"hard exit", "import os\ndef generate(): os._exit(0)", RuntimeError, ""},
		{"third party", "import pip", RuntimeError, "No module named 'pip'"},
		{"huge list", "def generate(): return list(range(10 ** 10))", MemoryLimit, ""},
	} {
		r, err := tc.Generate(t.Context(), c.source, Limits{Output: 4 << 20})
		must(t, err)
		if r.Status != c.status || r.Status == OK && string(r.Stdout) != c.want || r.Status != OK && !strings.Contains(r.Stderr, c.want) {
			t.Errorf("%s: got %s, %.40q and %q", c.name, r.Status, r.Stdout, r.Stderr)
		}
	}
}

func TestSolutionsSeeSitePackages(t *testing.T) {
	t.Parallel()
	interpreter := os.Getenv("STAB_TEST_PYTHON")
	if interpreter == "" {
		t.Skip("STAB_TEST_PYTHON does not name an interpreter with numpy")
	}
	checkSolutions(t, openWith(t, Options{Python: interpreter}, dataset.Python), dataset.Python, []solutionCase{
		{"numpy", "import numpy; print(numpy.dot([6], [7]))", OK, "42"},
	})
}

func TestASourceIsCompiledOnce(t *testing.T) {
	t.Parallel()
	o := Options{CacheDir: t.TempDir(), Unconfined: true}
	tc := openWith(t, o, dataset.Python)
	programs := make([]Program, 5)
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			var err error
			if programs[i], err = tc.Compile(t.Context(), dataset.Python, "pass"); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	var err error
	programs[4], err = openWith(t, o, dataset.Python).Compile(t.Context(), dataset.Python, "pass")
	must(t, err)
	compilations := 0
	for _, p := range programs {
		if p.CompileCPU > 0 {
			compilations++
		}
	}
	if compilations != 1 {
		t.Errorf("compiled %d times", compilations)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tc.Compile(ctx, dataset.Python, "x = 1"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled Compile gave %v", err)
	}
}

func TestMissingTools(t *testing.T) {
	interpreter := findPython(t.Context(), "").Path
	t.Setenv("PATH", t.TempDir())
	for _, tool := range Find(t.Context(), "") {
		if !strings.HasPrefix(tool.Missing, tool.Name+" is not on PATH; get it with") {
			t.Errorf("%s: %q", tool.Name, tool.Missing)
		}
	}
	if _, err := Open(t.Context(), Options{Unconfined: true}); err == nil || !strings.Contains(err.Error(), "python3 is not on PATH") {
		t.Errorf("Open without Python gave %v", err)
	}
	tc := openWith(t, Options{Python: interpreter}, dataset.Python)
	for _, language := range []dataset.Language{dataset.CPP, dataset.Java, dataset.Python2} {
		if _, err := tc.Compile(t.Context(), language, ""); tc.Has(language) || !errors.Is(err, ErrUnavailable) {
			t.Errorf("%s: %v", language, err)
		}
	}
}
