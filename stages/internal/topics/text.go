package topics

import (
	"crypto/sha256"
	"encoding/binary"
	"regexp"
	"strings"
)

var examplesHeading = regexp.MustCompile(`(?i)^[-#*=\s]*(?:examples?|samples?(?: tests?| inputs?)?)(?: \d+)?[-:*=\s]*$`)

// Prose is a statement up to its examples, whose data and notes only blur its subject.
func Prose(statement string) string {
	const longestHeading = 40
	statement = strings.TrimSpace(statement)
	end := 0
	for line := range strings.Lines(statement) {
		if end > 0 && len(line) <= longestHeading && examplesHeading.MatchString(line) {
			break
		}
		end += len(line)
	}
	return strings.TrimSpace(strings.ReplaceAll(statement[:end], "$$$", " "))
}

// Hash identifies the prose of a statement, however it is spaced.
func Hash(prose string) uint64 {
	spaced := make([]byte, 0, len(prose)+1)
	for word := range strings.FieldsSeq(prose) {
		spaced = append(append(spaced, word...), ' ')
	}
	sum := sha256.Sum256(spaced[:max(0, len(spaced)-1)])
	return binary.BigEndian.Uint64(sum[:])
}
