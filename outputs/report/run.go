package report

import (
	"errors"
	"io"
	"maps"
	"slices"

	"stab/outputs"
)

// runPage is what run.html shows.
type runPage struct {
	heading
	// Unfinished names the first stage that is not complete, if there is one.
	Unfinished string
	Funnel     funnel
	Scores     scores
	Kills      kills
	Stages     []stageTime
	Groupings  []*grouping
	List       *chunks

	slotFates, unusable, failures, retrieved tally
	overBaseline, overControl                histograms
}

// histograms has one for each language.
type histograms map[string]*histogram

func (all histograms) of(language string) *histogram {
	if all[language] == nil {
		all[language] = &histogram{Language: language}
	}
	return all[language]
}

func (all histograms) list() []*histogram {
	list := pluck(slices.Sorted(maps.Keys(all)), all.of)
	return slices.DeleteFunc(list, func(h *histogram) bool { return h.Slots() == 0 })
}

func (page *runPage) OverBaseline() []*histogram { return page.overBaseline.list() }
func (page *runPage) OverControl() []*histogram  { return page.overControl.list() }
func (page *runPage) SlotFates() []counted       { return page.slotFates.commonest() }
func (page *runPage) Unusable() []counted        { return page.unusable.commonest() }
func (page *runPage) Failures() []counted        { return page.failures.commonest() }
func (page *runPage) Retrieved() []counted       { return page.retrieved.commonest() }

// StepLabels names the funnel's steps for the page's script.
func (page *runPage) StepLabels() []string {
	return pluck(page.Funnel, func(s step) string { return s.Label })
}

// Outline is what an ablation's page repeats of a variant's.
type Outline struct {
	data   string
	funnel funnel
	stages []stageTime
}

// WriteRun writes the page of a run, however far the run has gone.
func WriteRun(w io.Writer, dir *outputs.Dir, origin Origin) (Outline, error) {
	list, err := newChunks(dir.Path)
	if err != nil {
		return Outline{}, err
	}
	defer list.Close()
	page, err := readRun(dir, origin, list)
	if err != nil {
		return Outline{}, err
	}
	outline := Outline{page.Data, page.Funnel, page.Stages}
	return outline, errors.Join(render(w, "run.html", page), list.copyTo(w), render(w, "end of run", nil))
}

func readRun(dir *outputs.Dir, origin Origin, list *chunks) (*runPage, error) {
	page := &runPage{
		Funnel: newFunnel(dir.Manifest), List: list,
		Groupings: []*grouping{
			{Key: "scenario", namesOf: scenariosOf, groups: map[string]*group{}},
			{Key: "construction", namesOf: constructionsOf, groups: map[string]*group{}},
		},
		slotFates: tally{}, unusable: tally{}, failures: tally{}, retrieved: tally{},
		overBaseline: histograms{}, overControl: histograms{},
	}
	unfinished := func(stage string) bool {
		record, begun := dir.Manifest.Stages[stage]
		return !record.Complete && (begun || stage != outputs.StageSearch) // Earlier releases had no search.
	}
	if i := slices.IndexFunc(pipeline, unfinished); i >= 0 {
		page.Unfinished = pipeline[i]
	}
	var headingErr, timingsErr, killsErr error
	page.heading, headingErr = newHeading(dir, origin)
	page.Stages, timingsErr = readTimings(dir)
	page.Kills, killsErr = readKills(dir)
	return page, errors.Join(headingErr, timingsErr, killsErr, page.readProblems(dir),
		outputs.Scores.Each(dir, func(s outputs.Score) { page.Scores = append(page.Scores, s) }))
}

func (page *runPage) readProblems(dir *outputs.Dir) error {
	tables, err := newReader(dir)
	if err != nil {
		return err
	}
	for row, err := range outputs.Problems.Rows(dir) {
		if err != nil {
			return err
		}
		p, err := tables.join(row)
		if err != nil {
			return err
		}
		e := page.add(p, func(stage string) bool {
			return !dir.Manifest.Stages[stage].Complete && !tables.ledgers[stage].Has(p.ProblemID)
		})
		if err := page.List.add(e, p); err != nil {
			return err
		}
	}
	return nil
}

// add counts a problem in every summary, and returns its line in the list.
func (page *runPage) add(p *problem, pending func(stage string) bool) entry {
	e := newEntry(p)
	e.Passed, e.Loss = page.Funnel.add(p, pending)
	e.Scenarios, e.Constructions = page.Groupings[0].add(p), page.Groupings[1].add(p)

	for _, m := range p.matches {
		page.retrieved[m.Scenario]++
	}
	for _, f := range p.failures {
		page.failures[f.Stage+": "+kindOf(f.Reason)]++
	}
	for _, s := range p.solutions {
		if cause := outputs.OrZero(s.Cause); cause != "" && cause != notACandidate && s.Role == outputs.RoleUnusable {
			page.unusable[cause]++
		}
	}
	for _, s := range p.slots {
		page.slotFates[slotFate(s)]++
		overBaseline, overControl := page.overBaseline.of(s.Language), page.overControl.of(s.Language)
		overBaseline.real.add(s.MedianMs, s.BaselineMs)
		overBaseline.noise.add(s.NullMedianMs, s.BaselineMs)
		overControl.real.add(s.MedianMs, s.ControlMs)
		overControl.noise.add(s.ControlNullMs, s.ControlMs)
	}
	return e
}
