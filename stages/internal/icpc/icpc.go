// Package icpc lays a problem out as an ICPC problem package, in the legacy format that DOMjudge imports.
package icpc

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const mebibyte = 1 << 20

// Package is a problem and its tests.
type Package struct {
	// Name is the title. It goes into no path.
	Name string
	// Statement is plain text, and may be empty.
	Statement string
	TimeLimit time.Duration
	// MemoryLimit and OutputLimit are in bytes; 0 leaves them to the judge.
	MemoryLimit, OutputLimit int64
	// Tolerance is the absolute or relative error allowed in reals.
	Tolerance float64
	// CustomValidation says that Extra has an output validator, which is given ValidatorFlags.
	CustomValidation bool
	ValidatorFlags   []string
	// Tests are judged in this order, but samples first.
	Tests []Test
	// Extra files, such as validators and submissions, are added as they are.
	Extra []File
}

// Test is an input and its answer.
type Test struct {
	Sample bool
	// Label follows the test's number in its file names, made safe for a path. It may be empty.
	Label         string
	Input, Answer Content
}

// Content loads a file's bytes, so that only one file need be in memory.
type Content func() ([]byte, error)

// Text is fixed content.
func Text(text string) Content { return func() ([]byte, error) { return []byte(text), nil } }

// File is one file of a package.
type File struct {
	// Path is relative to the package's root, with slashes.
	Path       string
	Content    Content
	Executable bool
}

// Files returns every file of the package.
func (p Package) Files() []File {
	seconds := strconv.FormatFloat(p.TimeLimit.Seconds(), 'f', -1, 64)
	files := []File{
		{Path: "problem.yaml", Content: p.metadata},
		// The name stays in the YAML: DOMjudge drops an ini that it cannot parse, time limit and all.
		{Path: "domjudge-problem.ini", Content: Text("timelimit='" + seconds + "'\n")},
		{Path: ".timelimit", Content: Text(seconds + "\n")},
	}
	if p.Statement != "" {
		files = append(files, File{Path: "problem_statement/problem.txt", Content: Text(p.Statement)})
	}
	// Judges sort names as strings, so numbers have one width.
	width := max(3, len(strconv.Itoa(len(p.Tests))))
	for i, test := range p.Tests {
		group := "secret"
		if test.Sample {
			group = "sample"
		}
		base := fmt.Sprintf("data/%s/%0*d", group, width, i+1)
		if label := safeLabel(test.Label); label != "" {
			base += "-" + label
		}
		files = append(files, File{Path: base + ".in", Content: test.Input}, File{Path: base + ".ans", Content: test.Answer})
	}
	return append(files, p.Extra...)
}

func (p Package) metadata() ([]byte, error) {
	type limits struct {
		Memory int64 `yaml:"memory,omitempty"`
		Output int64 `yaml:"output,omitempty"`
	}
	metadata := struct {
		Name           string `yaml:"name"`
		Validation     string `yaml:"validation,omitempty"`
		ValidatorFlags string `yaml:"validator_flags,omitempty"`
		Limits         limits `yaml:"limits,omitempty"`
	}{
		Name:   strings.ToValidUTF8(p.Name, "\uFFFD"),
		Limits: limits{(p.MemoryLimit + mebibyte - 1) / mebibyte, (p.OutputLimit + mebibyte - 1) / mebibyte},
	}
	if p.CustomValidation {
		metadata.Validation, metadata.ValidatorFlags = "custom", strings.Join(p.ValidatorFlags, " ")
	} else if p.Tolerance > 0 {
		metadata.ValidatorFlags = "float_tolerance " + strconv.FormatFloat(p.Tolerance, 'g', -1, 64)
	}
	return yaml.Marshal(metadata)
}

func safeLabel(label string) string {
	const longest = 60
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, label)
	return strings.Trim(safe[:min(len(safe), longest)], "_-")
}
