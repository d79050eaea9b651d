package report

import (
	"slices"

	"stab/outputs"
)

// mostKills bounds the page. The kills table has them all.
const mostKills = 2000

// kills lists the programs that are known to be too slow.
type kills struct {
	Rows     []killRow
	Omitted  int
	Searched bool
}

type killRow struct {
	outputs.Kill
	Generated, Control, Search attempt
}

// attempt is the test of one kind that killed a program, or came nearest. Test is empty if none gave a time.
type attempt struct {
	Killed             bool
	Test, Construction string
	Unchecked          bool
	Ms                 float64
}

func newAttempt(killed bool, test, construction, validity *string, ms *float64) attempt {
	return attempt{killed, outputs.OrZero(test), outputs.OrZero(construction), validity != nil && *validity != valid, outputs.OrZero(ms)}
}

// readKills puts the survivors first, since they are what a reader must act on.
func readKills(dir *outputs.Dir) (all kills, err error) {
	err = outputs.Kills.Each(dir, func(k outputs.Kill) {
		all.Searched = all.Searched || k.SearchedID != nil
		all.Rows = append(all.Rows, killRow{
			Kill:      k,
			Generated: newAttempt(k.Killed, k.TestID, k.Construction, k.Validity, k.CPUMs),
			Control:   newAttempt(k.KilledByControl, k.ControlID, nil, nil, k.ControlMs),
			Search:    newAttempt(k.KilledBySearch, k.SearchedID, k.SearchedConstruction, k.SearchedValidity, k.SearchedMs),
		})
	})
	slices.SortStableFunc(all.Rows, func(a, b killRow) int { return one(a.Killed || a.KilledBySearch) - one(b.Killed || b.KilledBySearch) })
	all.Omitted = max(0, len(all.Rows)-mostKills)
	all.Rows = all.Rows[:len(all.Rows)-all.Omitted]
	return all, err
}
