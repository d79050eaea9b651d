package dataset

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"stab/dataset/internal/batch"
	"stab/dataset/pysource"
)

// tacoSchema reads BAAI/TACO: APPS' columns and some more, without ids.
var tacoSchema = schema{
	name: "TACO", needs: []string{"question", "skill_types"},
	columns: tacoColumns, readRow: readTACORow, addTests: addAPPSTests,
	ownIDs: true, lenient: true, language: Python,
}

func tacoColumns(parts Columns) []batch.Column {
	return slices.Concat(appsColumns(parts), texts("name", "source", "time_limit", "memory_limit"), jsonTexts("tags"))
}

func readTACORow(r batch.Row) (record, error) {
	read, err := readAPPSRow(r)
	p := &read.Problem
	p.Benchmark, p.Name = TACO, r.Cell("name").Text()
	if source := r.Cell("source").Text(); source != "" {
		p.Source = strings.ToLower(source)
	}
	if strings.HasPrefix(p.Level, "unknown") {
		p.Level = ""
	}
	p.TimeLimit = time.Duration(amount(r.Cell("time_limit").Text(), map[string]float64{"s": 1e9, "ms": 1e6, "mi": 1e6}))
	// Limits in plain bytes are those of CodeChef on the size of a source.
	p.MemoryLimit = amount(r.Cell("memory_limit").Text(), map[string]float64{"k": 1 << 10, "m": 1 << 20, "g": 1 << 30})
	tags, _ := pysource.JSON(r.Cell("tags").Text()) // Tags that cannot be read are only left out.
	for _, tag := range gjson.Parse(tags).Array() {
		p.Tags = append(p.Tags, tag.Str)
	}
	return read, err
}

var numberAndUnit = regexp.MustCompile(`(\d+(?:\.\d+)?)\s*(([a-z])[a-z]?)`)

// amount reads a text such as "1 - 2.5 seconds" by the first two letters of its unit, or the first. It is 0 for others.
func amount(text string, units map[string]float64) int64 {
	match := numberAndUnit.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	return quantity(number * max(units[match[2]], units[match[3]]))
}
