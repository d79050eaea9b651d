package dataset

import (
	"errors"
	"regexp"
	"strings"
)

// Checker is a program that judges an output, given the input and the expected output.
type Checker struct {
	Name     string
	Language Language
	Source   string
	Protocol CheckerProtocol
	// Arguments are an ICPC checker's flags.
	Arguments []string
}

// CheckerProtocol says how a checker is called, and how it answers.
type CheckerProtocol string

// The protocols.
const (
	// ICPC is run as `checker INPUT EXPECTED FEEDBACK/ FLAGS < ACTUAL`, and exits with 42 or 43.
	ICPC CheckerProtocol = "icpc"
	// Testlib is run as `checker INPUT ACTUAL EXPECTED`, and exits with 0 to accept.
	Testlib CheckerProtocol = "testlib"
	// OpenR1 is run as `checker INPUT EXPECTED ACTUAL`, and prints a score, as open-r1's do.
	OpenR1 CheckerProtocol = "script"
)

func (r *packageReader) setChecker(name string, protocol CheckerProtocol, files ...string) {
	stored := r.stored
	language, source := r.program(files...)
	r.stored = stored // Runs that began without the checker must still know their data.
	r.Checker = &Checker{Name: name, Language: language, Source: source, Protocol: protocol}
}

// ReadChecker reads a user's checker, as ReadValidator reads a validator, and tells its protocol from its source.
func ReadChecker(location string) (*Checker, error) {
	read, err := ReadValidator(location)
	if err != nil {
		return nil, err
	}
	if read.Language == Checktestdata {
		return nil, errors.New(location + " describes an input; a checker is .cpp, .py or .java")
	}
	return &Checker{Name: read.Name, Language: read.Language, Source: read.Source, Protocol: protocolOf(read.Language, read.Source)}, nil
}

var (
	icpcAccepts, icpcRefuses = regexp.MustCompile(`\b42\b`), regexp.MustCompile(`\b43\b`)
	// icpcTestlib matches testlib as packages patch it for ICPC judges.
	icpcTestlib = regexp.MustCompile(`define\s+OK_EXIT_CODE\s+42\b`)
)

func protocolOf(language Language, source string) CheckerProtocol {
	isTestlib := strings.Contains(source, "registerTestlibCmd")
	switch {
	case icpcTestlib.MatchString(source), !isTestlib && icpcAccepts.MatchString(source) && icpcRefuses.MatchString(source):
		return ICPC
	case language == Python || language == Python2:
		return OpenR1
	}
	return Testlib
}
