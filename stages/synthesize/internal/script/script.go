// Package script makes a generator of a Python program that was not written as one.
package script

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
)

//go:embed wrapper.py
var wrapper string

var (
	// definition matches a generate that can be called without arguments.
	definition   = regexp.MustCompile(`(?m)^def generate\s*\(\s*(?:\)|\*|\w+\s*(?::[^,=()]+)?=)`)
	returnsStr   = regexp.MustCompile(`(?m)^def generate\s*\(.*\)\s*->\s*str\b`)
	prints       = regexp.MustCompile(`\bprint\s*\(|\bstdout\b`)
	printsResult = regexp.MustCompile(`\b(?:print|stdout\.write)\(generate\(\)`)
	returnsValue = regexp.MustCompile(`\breturn +\S`)

	usesRandom = regexp.MustCompile(`(?m)^\s*(?:import\b.*\brandom\b|from random\b)`)
	seeds      = regexp.MustCompile(`\b(?:seed|Random)\(\s*[^\s)]`)
	future     = regexp.MustCompile(`(?m)^from __future__ import [^(\n]*\n`)

	// quoter writes text inside a literal that is delimited by three single quotes.
	quoter = strings.NewReplacer(`\`, `\\`, `'''`, `\'\'\'`, "\x00", `\x00`)
	// newlines are those of Python, which ends a line at a lone carriage return too.
	newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// DefinesGenerate says whether code has a top-level generate() that needs no arguments.
func DefinesGenerate(code string) bool { return definition.MatchString(code) }

// Prints says whether code seems to write to its standard output.
func Prints(code string) bool { return prints.MatchString(code) }

// Generator returns code as a file whose generate() returns the input. Code that prints is wrapped,
// and code that draws from the module random without seeding it is given the seed.
func Generator(code string, seed uint64) string { return wrap(Seeded(code, seed)) }

// Seeded is the code as it runs, inside the wrapper or not: tracebacks count its lines.
func Seeded(code string, seed uint64) string {
	code = newlines.Replace(strings.ToValidUTF8(code, "\uFFFD"))
	if !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	return withSeed(code, seed)
}

// OwnFrames leaves the wrapper's frames out of a traceback.
func OwnFrames(traceback string) string {
	if start := strings.Index(traceback, `File "script.py"`); start >= 0 {
		return traceback[start:]
	}
	return traceback
}

func wrap(code string) string {
	defines := DefinesGenerate(code)
	trusted := returnsStr.MatchString(code) || !Prints(printsResult.ReplaceAllString(code, ""))
	if defines && trusted && returnsValue.MatchString(code) {
		return code
	}
	wrapped := wrapper
	if defines {
		wrapped = strings.Replace(wrapped, "DEFINES_GENERATE = False", "DEFINES_GENERATE = True", 1)
	}
	return strings.Replace(wrapped, `SCRIPT = ""`, "SCRIPT = '''\\\n"+quoter.Replace(code)+"'''", 1)
}

func withSeed(code string, seed uint64) string {
	if !usesRandom.MatchString(code) || seeds.MatchString(code) {
		return code
	}
	start := 0
	for _, match := range future.FindAllStringIndex(code, -1) {
		start = match[1] // Python wants these first.
	}
	return fmt.Sprintf("%s__import__(\"random\").seed(%d)  # Added, so that the input repeats.\n%s", code[:start], seed, code[start:])
}
