package outputs

// Duplicates is the table of stab dedup.
var Duplicates = defineFor[Duplicate](DedupJob, "duplicates", "Each pair of statements at or above the threshold, once.")

// Duplicate is a row of the duplicates table.
type Duplicate struct {
	ProblemID   string  `parquet:"problem_id" doc:"A problem of --data; within one split, the earlier of the two."`
	OtherID     string  `parquet:"other_id" doc:"The problem that it resembles; of --against, if that was given."`
	Similarity  float64 `parquet:"similarity" doc:"A quarter of svd_cosine plus three quarters of tfidf_cosine, or svd_cosine if that is lower. 1 for identical statements."`
	SVDCosine   float64 `parquet:"svd_cosine" doc:"Cosine of the embedder's vectors: tf-idf reduced by SVD."`
	TFIDFCosine float64 `parquet:"tfidf_cosine" doc:"Cosine of the tf-idf vectors over every term, before any SVD."`
	Identical   bool    `parquet:"identical" doc:"Whether the statements are the same text, white space aside."`
	Name        string  `parquet:"name" doc:"The problem's name."`
	OtherName   string  `parquet:"other_name" doc:"The other's name."`
	Split       string  `parquet:"split" doc:"The problem's split."`
	OtherSplit  string  `parquet:"other_split" doc:"The other's split."`
}
