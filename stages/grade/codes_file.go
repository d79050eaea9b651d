package grade

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stab/dataset"
	"stab/dataset/textfile"
	"stab/outputs"
	"stab/stages/internal/engine"
)

const (
	mostCodesBytes = 4 << 30
	// faultsShown bounds the faults that are printed; the tables have them all.
	faultsShown = 10
)

// sampleSuffix tells apart the requests of a batch that are for one problem.
var sampleSuffix = regexp.MustCompile(`(?:[-_#:]+sample[-_]?|[-_#:]+)\d+$`)

// codesFile is a codes file whose rows have been given to their problems.
type codesFile struct {
	byProblem map[string][]Candidate
	faults    []outputs.CodeFault
	cut       bool
	digest    string
}

func (g *grading) readCodes(ctx context.Context) (*codesFile, error) {
	path := g.config.Codes
	text, err := textfile.Read(path, mostCodesBytes)
	if err != nil {
		return nil, err
	}
	parsed := ParseCodes(text)
	listed := parsed.Listed && !slices.ContainsFunc(parsed.Rows, func(r CodeRow) bool { return r.Record })
	keys, err := problemKeys(ctx, g.Problems.Split, listed)
	if err != nil {
		return nil, err
	}
	codes := &codesFile{byProblem: map[string][]Candidate{}, faults: parsed.Faults, cut: parsed.Cut, digest: engine.Digest(text)}
	for _, row := range parsed.Rows {
		id := cmp.Or(keys[row.Key], keys[withoutLeadingZeros(row.Key)])
		if id == "" && row.Record {
			id = cmp.Or(keys[strings.TrimPrefix(row.Key, "Mbpp/")], keys["Mbpp/"+row.Key], keys[sampleSuffix.ReplaceAllString(row.Key, "")])
		}
		if id == "" {
			codes.faults = append(codes.faults, row.Fault(fmt.Sprintf("the split %s has no such problem", g.Problems.Split.Name)))
			continue
		}
		if earlier, repeated := codes.byProblem[id]; row.Record {
			row.Candidates = append(earlier, row.Candidates...)
		} else if repeated {
			codes.faults = append(codes.faults, row.Fault("the problem has an earlier row, which this one replaces"))
		}
		for i := range row.Candidates {
			row.Candidates[i].Index, row.Candidates[i].Language = i, dataset.Language(g.config.Language)
		}
		codes.byProblem[id] = row.Candidates
	}
	slices.SortStableFunc(codes.faults, func(a, b outputs.CodeFault) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return codes, g.reportFaults(path, codes)
}

// reportFaults fails when no row is left to grade.
func (g *grading) reportFaults(path string, codes *codesFile) error {
	switch {
	case len(codes.byProblem) > 0:
	case len(codes.faults) == 0:
		return fmt.Errorf("%s holds no programs", path)
	default:
		return fmt.Errorf("%s has no row that can be graded: %s", path, DescribeFault(codes.faults[0]))
	}
	for _, fault := range codes.faults[:min(faultsShown, len(codes.faults))] {
		g.Say("warning: %s: %s", path, DescribeFault(fault))
	}
	if more := len(codes.faults) - faultsShown; more > 0 {
		g.Say("warning: %s has %d more faults; the table %s lists them", path, more, outputs.CodeFaults.Name)
	}
	return nil
}

// problemKeys maps the keys that a codes file may use to ids. A list has positions. An object has ids or names or, as
// APPS' scripts write them, positions; but where any id is a number, a position could be taken for another problem.
func problemKeys(ctx context.Context, split *dataset.Split, listed bool) (map[string]string, error) {
	keys, positions, names := map[string]string{}, map[string]string{}, map[string][]string{}
	numbered, copies := false, split.Copies()
	// Positions count the data's rows, also those that were left out as copies.
	passCopies := func() {
		for copies[len(positions)] != "" {
			positions[strconv.Itoa(len(positions))] = copies[len(positions)]
		}
	}
	for p, err := range split.Problems(ctx, dataset.StatementOnly) {
		if err != nil {
			return nil, err
		}
		keys[p.ID], positions[strconv.Itoa(len(positions))] = p.ID, p.ID
		passCopies()
		names[p.Name] = append(names[p.Name], p.ID)
		if _, err := strconv.Atoi(p.ID); err == nil {
			numbered = true
		}
	}
	if listed {
		return positions, nil
	}
	for name, ids := range names {
		if len(ids) == 1 {
			keys[name] = cmp.Or(keys[name], ids[0])
		}
	}
	if !numbered {
		for position, id := range positions {
			keys[position] = cmp.Or(keys[position], id)
		}
	}
	return keys, nil
}

// withoutLeadingZeros lets the name of one of APPS' folders stand for its problem.
func withoutLeadingZeros(key string) string {
	if n, err := strconv.ParseUint(key, 10, 64); err == nil {
		return strconv.FormatUint(n, 10)
	}
	return key
}
