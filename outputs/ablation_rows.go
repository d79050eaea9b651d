package outputs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The tables of an ablation, besides those of its variants.
var (
	Variants = defineFor[Variant](AblateJob, "variants", "What each variant changes, in the order asked for.")
	Ablation = defineFor[Comparison](AblateJob, "ablation", "Every metric of every variant, and its difference from the reference variant.")
	Matchers = defineFor[Matcher](AblateJob, "matchers", "What each variant retrieved, against the dataset's tags and against each variant.")
)

// Variant is a row of the variants table.
type Variant struct {
	Variant   string `parquet:"variant" doc:"Its name; its run directory is variant=NAME."`
	Changes   string `parquet:"changes" doc:"What it changes, in words."`
	Reference bool   `parquet:"reference" doc:"Whether differences are taken from it: full, or else the first variant."`
}

// Comparison is a row of the ablation table.
type Comparison struct {
	Variant string `parquet:"variant" doc:"The variant."`
	Score
	Difference     *float64 `parquet:"difference" doc:"value less the reference variant's, on the problems where both have the metric. Null for the reference."`
	DifferenceLow  *float64 `parquet:"difference_low" doc:"Lower end of its 95% paired bootstrap interval over problems; null with one problem."`
	DifferenceHigh *float64 `parquet:"difference_high" doc:"Upper end of that interval."`
	InputsDiffer   *float64 `parquet:"inputs_differ" doc:"Share of the variant's generated inputs that the reference does not have. Null if it has none."`
}

// Matcher is a row of the matchers table.
type Matcher struct {
	Variant  string  `parquet:"variant" doc:"The variant."`
	Metric   string  `parquet:"metric" doc:"coverage, scenarios_per_problem, hit_at_1, hit_at_2, or with another variant agreement_at_1 or overlap."`
	Other    *string `parquet:"other" doc:"That other variant."`
	Value    float64 `parquet:"value" doc:"A share of the problems, or a mean."`
	Problems int64   `parquet:"problems" doc:"Problems that the metric rests on."`
}

const variantPrefix = "variant="

// VariantPath is a variant's run directory within an ablation's.
func VariantPath(ablation, name string) string { return filepath.Join(ablation, variantPrefix+name) }

// SharedPath is the run directory where an ablation makes and times the inputs of all its variants.
func SharedPath(ablation string) string { return filepath.Join(ablation, "shared") }

// VariantNames lists, by name, the variants that have a run directory within an ablation's.
func VariantNames(ablation string) ([]string, error) {
	entries, err := os.ReadDir(ablation)
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), variantPrefix); ok && entry.IsDir() {
			names = append(names, name)
		}
	}
	return names, err
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// SafeName makes a text fit to name a folder or a job.
func SafeName(text string) string { return unsafeInName.ReplaceAllString(text, "-") }
