package engine

import (
	"context"
	"errors"
	"slices"
	"testing"

	"stab/outputs"
)

// diamond has an optional stage between the first and the third, and one that reads nothing.
var diamond = Stages{
	{Name: "first"},
	{Name: "optional", Reads: []string{"first"}, Switch: "--optional"},
	{Name: "apart"},
	{Name: "third", Reads: []string{"optional"}},
	{Name: "timed", Reads: []string{"third", "apart"}, Costly: Always},
}

// runStages runs the stages with these settings, and names those that did any work.
func runStages(t *testing.T, r *Runner, all Stages, settings map[string]Settings) (ran []string, err error) {
	t.Helper()
	plan := Plan{Stages: all}
	for _, name := range all.Names() {
		plan.Work = append(plan.Work, Work{Settings: settings[name], Run: func(context.Context, *Runner) error {
			ran = append(ran, name)
			return r.Once(name, func(*outputs.Batch) error { return nil })
		}})
	}
	err = r.Run(t.Context(), plan)
	return ran, err
}

func TestAChangeRedoesAStageAndItsReaders(t *testing.T) {
	for changed, want := range map[string][]string{
		"":         nil,
		"first":    {"first", "optional", "third", "timed"},
		"optional": {"optional", "third", "timed"},
		"apart":    {"apart", "timed"},
	} {
		r := demoRunner(t)
		_, err := runStages(t, r, diamond, nil)
		must(t, err)
		settings := map[string]Settings{changed: {"--flag": "new"}}
		if ran, err := runStages(t, r, diamond, settings); errors.Is(err, ErrCostly) != (want != nil) || len(ran) > 0 {
			t.Errorf("a change of %q without --overwrite ran %v and gave %v", changed, ran, err)
		}
		r.Overwrite = true
		if ran, err := runStages(t, r, diamond, settings); err != nil || !slices.Equal(ran, want) {
			t.Errorf("a change of %q ran %v and gave %v, want %v", changed, ran, err, want)
		}
	}
}

func TestAStageThatAnOlderRunLacksOutdatesItsReadersOnlyWhenOn(t *testing.T) {
	for _, c := range []struct {
		settings Settings
		want     []string
	}{{nil, []string{"optional"}}, {Settings{"--optional": "30s"}, []string{"optional", "third", "timed"}}} {
		r := demoRunner(t)
		r.Overwrite = true
		_, err := runStages(t, r, slices.Delete(slices.Clone(diamond), 1, 2), nil)
		must(t, err)
		if ran, err := runStages(t, r, diamond, map[string]Settings{"optional": c.settings}); err != nil || !slices.Equal(ran, c.want) {
			t.Errorf("with %v it ran %v and gave %v, want %v", c.settings, ran, err, c.want)
		}
	}
}
