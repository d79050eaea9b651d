package outputs

// The names under which a run directory records its stages.
const (
	StageLoad       = "load"
	StageParse      = "parse"
	StageSaturate   = "saturate"
	StageCentroids  = "centroids"
	StageRetrieve   = "retrieve"
	StageSynthesize = "synthesize"
	StageGenerate   = "generate"
	StageSearch     = "search"
	StageMeasure    = "measure"
	StageScore      = "score"
	// StageCompare is the last step of an ablation.
	StageCompare = "compare"
)
