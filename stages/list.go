package stages

import (
	"stab/outputs"
	"stab/stages/internal/engine"
)

// list declares the stages of a run, in order. Each is set up by a method in its own stage_*.go.
func (p *Pipeline) list() engine.Stages {
	return engine.Stages{
		{Name: outputs.StageLoad, SetUp: p.SetUpLoad, Splits: []string{"data"}},
		{Name: outputs.StageParse, SetUp: p.setUpParse, Reads: []string{outputs.StageLoad}, Costly: asksModel},
		{Name: outputs.StageSaturate, SetUp: p.setUpSaturate, Reads: []string{outputs.StageParse}},
		{Name: outputs.StageCentroids, SetUp: p.setUpCentroids, Splits: []string{"train"}, Sharing: engine.BeforeShards, Switch: "--match"},
		{Name: outputs.StageRetrieve, SetUp: p.setUpRetrieve, Reads: []string{outputs.StageLoad, outputs.StageCentroids}},
		{
			Name: outputs.StageSynthesize, SetUp: p.setUpSynthesize, Reads: []string{outputs.StageSaturate, outputs.StageRetrieve},
			Costly: asksModel,
		},
		{
			Name: outputs.StageGenerate, SetUp: p.setUpGenerate, Reads: []string{outputs.StageSynthesize},
			Clear: func(dir *outputs.Dir) error { return dir.Inputs().Clear() },
		},
		{Name: outputs.StageSearch, SetUp: p.setUpSearch, Reads: []string{outputs.StageGenerate}, Switch: "--search", Costly: engine.Always},
		{
			Name: outputs.StageMeasure, SetUp: p.setUpMeasure, Reads: []string{outputs.StageSearch}, Costly: engine.Always,
			Clear: func(dir *outputs.Dir) error { return dir.ExpectedOutputs().Clear() },
		},
		{Name: outputs.StageScore, SetUp: p.setUpScore, Reads: []string{outputs.StageMeasure}, Sharing: engine.AfterShards},
	}
}

func asksModel(s engine.Settings) bool { return s["--model"] != "" }

// List declares the stages of a run under the default settings.
func List() engine.Stages { return New(DefaultConfig()).Stages }
