package dataset

import (
	"errors"
	"regexp"
	"strings"
)

func (r *packageReader) setChecker(name string, protocol CheckerProtocol, files ...string) {
	if r.parts&Validators == 0 {
		return
	}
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
