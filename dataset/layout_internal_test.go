package dataset

import (
	"fmt"
	"strings"
	"testing"
)

func TestConfigurations(t *testing.T) {
	for _, c := range []struct{ paths, configuration, want string }{
		{"test.jsonl test2.jsonl test3.jsonl", "release_v2", "[test.jsonl test2.jsonl]"},
		{"test.jsonl test2.jsonl", "release_v3", "the last is release_v2"},
		{"ALL/test.parquet EASY/test.parquet", "", "[ALL/test.parquet]"},
		{"only/test.parquet", "", "[only/test.parquet]"},
		{"test.parquet set_1x/test.parquet", "1x", "[set_1x/test.parquet]"},
		{"a/test.parquet b/test.parquet", "", "after a colon: a, b"},
	} {
		splits, err := configuredShards(strings.Fields(c.paths), c.configuration)
		got := fmt.Sprint(err)
		if err == nil {
			paths, _ := orderShards(splits["test"])
			got = fmt.Sprint(paths)
		}
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestUnknownColumnsGetTheKnownOnes(t *testing.T) {
	if _, err := schemaOf([]string{"body"}); err == nil || !strings.Contains(err.Error(), "MBPP: task_id, test_list") {
		t.Errorf("got %v", err)
	}
}
