package score

import (
	"cmp"

	"stab/outputs"
	"stab/stages/spec"
)

// Kills has a row for each program of a problem that is known to be too slow.
func Kills(p Problem) (kills []outputs.Kill) {
	s := newScorer(p)
	for _, solution := range p.Solutions {
		if !solution.TooSlow {
			continue
		}
		kill := outputs.Kill{
			ProblemID: p.ID, SolutionID: solution.SolutionID, Language: solution.Language,
			TimeLimitMs: s.runs.limitMs, SeenBySearch: solution.SeenBySearch,
		}
		if a := s.best(solution.SolutionID, s.generated); a != nil {
			kill.Killed, kill.TestID, kill.CPUMs = a.kills, &a.ID, &a.ms
			kill.Validity, kill.Construction = new(string(a.Validity)), outputs.Nullable(a.Construction)
		}
		if a := s.best(solution.SolutionID, s.controls); a != nil {
			kill.KilledByControl, kill.ControlID, kill.ControlMs = a.kills, &a.ID, &a.ms
		}
		if a := s.best(solution.SolutionID, s.searched); a != nil {
			kill.KilledBySearch, kill.SearchedID, kill.SearchedMs = a.kills, &a.ID, &a.ms
			kill.SearchedValidity, kill.SearchedConstruction = new(string(a.Validity)), outputs.Nullable(a.Construction)
		}
		kills = append(kills, kill)
	}
	return kills
}

// attempt is what one test did to a slow program.
type attempt struct {
	Test
	kills bool
	ms    float64
}

// best returns the first valid test that kills, or else the first that kills, or else the nearest miss.
func (s scorer) best(solution string, tests []Test) *attempt {
	var kill, miss *attempt
	for _, test := range tests {
		runs := s.runs.on(solution, test)
		if test.Validity == spec.Invalid || runs.median() == nil || !s.passable(test) {
			continue
		}
		switch a := (&attempt{test, runs.has(outputs.VerdictTimeLimit), *runs.median()}); {
		case a.kills && test.Validity == spec.Valid:
			return a
		case a.kills:
			kill = cmp.Or(kill, a)
		case miss == nil || a.ms > miss.ms:
			miss = a
		}
	}
	return cmp.Or(kill, miss)
}

// passable reports whether an accepted solution finishes a test within the limit.
func (s scorer) passable(test Test) bool {
	for _, solution := range s.Solutions {
		if solution.Measured() && s.runs.on(solution.SolutionID, test).finished() {
			return true
		}
	}
	return false
}
