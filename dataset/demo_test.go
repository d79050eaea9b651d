package dataset_test

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stab/dataset"
)

func demo(t *testing.T, columns dataset.Columns) []dataset.Problem {
	t.Helper()
	split, err := dataset.Demo().Split("")
	must(t, err)
	problems, err := collect(split, columns)
	must(t, err)
	return problems
}

func TestDemoIsComplete(t *testing.T) {
	problems := demo(t, dataset.Everything)
	same(t, strings.Fields("D01 D02 D03 D04 D05 D06 D07 D08 D09 D10"), ids(problems))
	for _, p := range problems {
		for _, language := range []dataset.Language{dataset.Python, dataset.CPP, dataset.Java} {
			if !slices.ContainsFunc(p.Solutions, func(s dataset.Solution) bool { return s.Language == language }) {
				t.Errorf("%s has no solution in %s", p.ID, language)
			}
		}
		for _, test := range p.Tests {
			if shown := strings.Contains(p.Statement, "Input\n\n"+test.Input+"\nOutput\n\n"+test.Output); shown != (test.Kind == dataset.Public) {
				t.Errorf("%s: the statement's examples differ from the public tests at %s", p.ID, test.ID)
			}
		}
	}
	for _, p := range demo(t, dataset.StatementOnly) {
		same(t, 0, len(p.Tests)+len(p.Solutions))
	}
}

func TestDemoSolutionsPassTheirTests(t *testing.T) {
	t.Parallel()
	problems := demo(t, dataset.Everything)
	for _, language := range []dataset.Language{dataset.Python, dataset.CPP, dataset.Java} {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			var owners []dataset.Problem
			var sources []string
			for _, p := range problems {
				for _, solution := range slices.Concat(p.Solutions, p.IncorrectSolutions) {
					if solution.Language == language {
						owners, sources = append(owners, p), append(sources, solution.Source)
					}
				}
			}
			for i, command := range build(t, language, sources) {
				for _, test := range owners[i].Tests {
					if output := run(t, test.Input, command...); !accepted(owners[i], test, output) {
						t.Errorf("%s, %s: got %q, want %q", owners[i].ID, test.ID, output, test.Output)
					}
				}
			}
		})
	}
}

// build returns the command that runs each source.
func build(t *testing.T, language dataset.Language, sources []string) [][]string {
	t.Helper()
	dir := t.TempDir()
	var commands [][]string
	var javaFiles []string
	for i, source := range sources {
		name := fmt.Sprint("s", i)
		switch language {
		case dataset.CPP:
			run(t, source, "g++", "-x", "c++", "-o", filepath.Join(dir, name), "-")
			commands = append(commands, []string{filepath.Join(dir, name)})
		case dataset.Java:
			// With a package each, one start of the compiler serves them all.
			javaFiles = append(javaFiles, save(t, dir, name+"/Main.java", "package "+name+";"+source))
			commands = append(commands, []string{"java", "-XX:+UseSerialGC", "-cp", dir, name + ".Main"})
		default:
			commands = append(commands, python(t, "-S", "-c", source).Args)
		}
	}
	if javaFiles != nil {
		run(t, "", append([]string{"javac"}, javaFiles...)...)
	}
	return commands
}

func run(t *testing.T, input string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(args[0]); err != nil {
		t.Skipf("needs %s: %v", args[0], err)
	}
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	var stderr strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", args[0], err, &stderr)
	}
	return string(output)
}

// accepted compares tokens. In the one problem with several answers, pupils of equal height may swap.
func accepted(p dataset.Problem, test dataset.Test, output string) bool {
	got, want := strings.Fields(output), strings.Fields(test.Output)
	if p.ID != "D10" || len(got) != len(want) {
		return slices.Equal(got, want)
	}
	heights := map[string]int{}
	for pupil, height := range strings.Fields(test.Input) {
		heights[strconv.Itoa(pupil)], _ = strconv.Atoi(height)
	}
	return slices.IsSortedFunc(got, func(a, b string) int { return cmp.Compare(heights[a], heights[b]) }) &&
		slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
}
