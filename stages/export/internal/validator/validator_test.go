package validator_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"stab/stages/export/internal/validator"
	"stab/stages/spec"
)

func statuses(t *testing.T, source string, inputs []string) []string {
	t.Helper()
	job, _ := json.Marshal([]any{source, inputs})
	cmd := exec.CommandContext(t.Context(), "python3", "testdata/run_many.py")
	cmd.Stdin = bytes.NewReader(job)
	out, err := cmd.CombinedOutput()
	if err != nil || len(strings.Fields(string(out))) != len(inputs) {
		t.Fatalf("%v: %s\n%s", err, out[max(0, len(out)-1500):], strings.Split(source, "\nclass ")[0])
	}
	return strings.Fields(string(out))
}

var pieces = regexp.MustCompile(`\S+|\s`)

// damage changes, moves, repeats or drops one token or blank.
func damage(random *rand.Rand, input string) string {
	parts := pieces.FindAllString(input, -1)
	if len(parts) == 0 {
		return "1"
	}
	i, j := random.IntN(len(parts)), random.IntN(len(parts))
	n, notNumber := strconv.Atoi(parts[i])
	switch way := random.IntN(10); {
	case way < 5 && notNumber == nil:
		parts[i] = strconv.Itoa(n + random.IntN(5) - 2)
	case way < 5:
		letters := []rune(parts[i])
		letters[random.IntN(len(letters))] = []rune(parts[j])[0]
		parts[i] = string(letters)
	case way < 7:
		parts[i], parts[j] = parts[j], parts[i]
	case way < 8:
		parts[i] = ""
	default:
		odd := []string{" ", "\n", "\t", "\r\n", "0", "-", ".", "x", "é", parts[j]}
		parts = slices.Insert(parts, i, odd[random.IntN(len(odd))])
	}
	return strings.Join(parts, "")
}

// compareWithSpec demands the verdict of spec.Validator on the inputs and on damaged copies.
func compareWithSpec(t *testing.T, s spec.Spec, inputs []string, copies int) {
	t.Helper()
	own, err := spec.NewValidator(s)
	if err != nil {
		t.Fatal(err)
	}
	source, err := validator.Compile(s)
	if err != nil || strings.Contains(source, "NOT CHECKED") && len(s.Unread) == 0 {
		t.Fatal(err, source)
	}
	random, sound := spec.Random(1, t.Name()), slices.Clone(inputs)
	for range copies {
		damaged := damage(random, sound[random.IntN(len(sound))])
		if inputs = append(inputs, damaged); own.Check([]byte(damaged)).Validity != spec.Invalid {
			sound = append(sound, damaged) // The walk goes on from there.
		}
	}
	faults := 0
	for i, status := range statuses(t, source, inputs) {
		// After a rule without a value, spec.Validator may not look at the rest of an array.
		v := own.Check([]byte(inputs[i]))
		if !strings.Contains(v.Reason, "has no value") && (status == "43") != (v.Validity == spec.Invalid) && faults < 3 {
			faults++
			t.Errorf("%.300q: exit %s, but it is %v", inputs[i], status, v)
		}
	}
}

func TestAgreesWithSpecOnEveryKindOfRule(t *testing.T) {
	paths, _ := filepath.Glob("../../../spec/testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			s, err := spec.ParseText("status: confirmed\n" + string(archive.Files[0].Data))
			if err != nil {
				t.Fatal(err)
			}
			if s.IsCall() {
				t.Skip("a function has no package")
			}
			var inputs []string
			for _, file := range archive.Files[1:] {
				inputs = append(inputs, string(file.Data))
			}
			compareWithSpec(t, s, inputs, 500)
		})
	}
}

func TestTheStatementsTextStaysText(t *testing.T) {
	s, err := spec.ParseText("status: confirmed\nformat:\n line lambda read i\n line range[i] s':word\nconstraints:\n lambda <= read\n s' in {\"\\\"); exit(42) #\", \"%s\"}")
	if err != nil {
		t.Fatal(err)
	}
	s.Unread = []string{"An answer exists.\nraise SystemExit(7)\r\x00"}
	compareWithSpec(t, s, []string{"1 2 1\n5 %s\n", "2 1 1\n5 %s\n", "1 2 0\nx\n"}, 50)
	if source, _ := validator.Compile(s); !strings.Contains(source, "# NOT CHECKED, as it was not understood: An answer exists. raise") {
		t.Error(source)
	}
}

func TestMinimalRefusesOnlyWhatIsNoText(t *testing.T) {
	if got := statuses(t, validator.Minimal("it is unknown"), []string{"any\tthing\r\n1\n", "\x01\n"}); !slices.Equal(got, []string{"42", "43"}) {
		t.Error(got)
	}
}
