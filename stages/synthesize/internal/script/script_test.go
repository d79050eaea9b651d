package script

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// call runs this file's own fixtures, so it needs no sandbox.
func call(t *testing.T, source string) (string, error) {
	t.Helper()
	python := os.Getenv("STAB_TEST_PYTHON")
	if python == "" {
		t.Skip("needs Python: set STAB_TEST_PYTHON, or run make test")
	}
	const caller = `import io, sys
names, out, sys.stdout = {"__name__": "generator"}, sys.stdout.buffer, io.StringIO()
exec(sys.stdin.buffer.read(), names)
out.write(names["generate"]().encode())`
	command := exec.CommandContext(t.Context(), python, "-I", "-S", "-c", caller)
	command.Stdin = strings.NewReader(source)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestGeneratorsAreLeftAlone(t *testing.T) {
	for _, code := range []string{
		"def generate():\n    return '1'\n",
		"def generate(n=5):\n    return '1'\nprint(generate(), end='')\n",
		"import random\ndef generate() -> str:\n    random.seed(1)\n    print('debug')\n    return '1'\n",
	} {
		if got := Generator(code, 1); got != code {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestScriptsBecomeGenerators(t *testing.T) {
	for code, want := range map[string]string{
		"print(1)\rprint(2)":                                                      "1\n2\n",
		`print('''a\\''' + "''''é", r"\n") # '''\`:                                "a\\''''é \\n\n",
		"if __name__ == '__main__':\r\n    print(1)\r\n":                          "1\n",
		`print('SCRIPT = ""', "DEFINES_GENERATE = False")`:                        "SCRIPT = \"\" DEFINES_GENERATE = False\n",
		"import sys\nsys.stdout.buffer.write(b'1')\nsys.stdout.close()":           "1",
		"import sys\nprint(len(sys.argv))\nsys.exit(0)\nprint(2)":                 "1\n",
		"import threading\nthreading.Timer(0.05, lambda: print(1)).start()":       "1\n",
		"def generate():\n    print(1)":                                           "1\n",
		"def generate():\n    print(1)\ngenerate()":                               "1\n",
		"def generate(n):\n    return n\nprint(generate(3))":                      "3\n",
		"def generate():\n    return [1, 2]\nprint(*generate())":                  "1 2\n",
		"def generate():\n    return '1'\ntext = generate()\nprint('Done', text)": "1",
	} {
		if got, err := call(t, Generator(code, 1)); got != want || err != nil {
			t.Errorf("%s\ngot %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestFailuresShowTheScriptsOwnLine(t *testing.T) {
	for code, want := range map[string]string{
		"print(1)\nprint(1 // 0)":           `"script.py", line 2`,
		"import sys\nsys.exit('gave up')":   "gave up",
		"def generate():\n    rows = ['1']": "returned NoneType",
	} {
		if got, err := call(t, Generator(code, 1)); err == nil || !strings.Contains(got, want) {
			t.Errorf("%s\ngot %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestUnseededCodeRepeats(t *testing.T) {
	const code = "from __future__ import annotations\nfrom random import random\nprint(random())"
	var outputs []string
	for _, seed := range []uint64{1, 1, 2} {
		output, err := call(t, Generator(code, seed))
		if err != nil {
			t.Fatal(output, err)
		}
		outputs = append(outputs, output)
	}
	if outputs[0] != outputs[1] || outputs[0] == outputs[2] {
		t.Errorf("seeds 1, 1 and 2 gave %q", outputs)
	}
}
