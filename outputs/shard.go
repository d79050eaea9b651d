package outputs

import (
	"fmt"
	"strconv"
	"strings"
)

// MostShards keeps the names of parts in order.
const MostShards = 9999

// Shard is one of Count processes that share a directory. The zero Shard is a process that has it alone.
type Shard struct {
	Index, Count int
}

// Preparation is the shard that comes before the others. It has the directory alone, and no problem.
var Preparation = Shard{Index: -1}

// ParseShard reads what String writes.
func ParseShard(text string) (Shard, error) {
	if text == Preparation.String() {
		return Preparation, nil
	}
	left, right, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(left)
	count, countErr := strconv.Atoi(right)
	switch {
	case indexErr != nil || countErr != nil:
		return Shard{}, fmt.Errorf("expected I/N, such as 0/4, or %s", Preparation)
	case count < 1 || count > MostShards:
		return Shard{}, fmt.Errorf("there must be 1 to %d shards", MostShards)
	case index < 0 || index >= count:
		return Shard{}, fmt.Errorf("shards count from 0, so they are 0/%d to %d/%d", count, count-1, count)
	}
	return Shard{index, count}, nil
}

func (s Shard) String() string {
	switch s {
	case Shard{}:
		return ""
	case Preparation:
		return "prepare"
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Shares reports whether other processes may write to the directory at the same time.
func (s Shard) Shares() bool { return s.Count > 0 }

// Range gives the positions of the shard's problems among so many, from first up to end.
// They are neighbours, so that a Lookup meets the parts of all shards one after the other.
func (s Shard) Range(problems int) (first, end int) {
	switch s {
	case Shard{}:
		return 0, problems
	case Preparation:
		return 0, 0
	}
	return problems * s.Index / s.Count, problems * (s.Index + 1) / s.Count
}

// label stands for the shard in the names of files.
func (s Shard) label() string { return fmt.Sprintf("%04dof%04d", s.Index, s.Count) }

// labelled returns the zero Shard for a text that is no label.
func labelled(text string) Shard {
	s, _ := ParseShard(strings.Replace(text, "of", "/", 1))
	if s.label() != text {
		return Shard{}
	}
	return s
}

// partName is STAGE-NUMBER, or STAGE-LABEL-NUMBER.
func (s Shard) partName(stage string, number int) string {
	if s.Shares() {
		stage += "-" + s.label()
	}
	return fmt.Sprintf("%s-%06d", stage, number)
}

// splitPartName tells which stage wrote a part, and in which shard.
func splitPartName(name string) (stage string, writer Shard) {
	stage = name[:max(0, strings.LastIndex(name, "-"))]
	if i := strings.LastIndex(stage, "-"); i >= 0 {
		if writer = labelled(stage[i+1:]); writer.Shares() {
			stage = stage[:i]
		}
	}
	return stage, writer
}

// isSibling reports whether other is sure to have none of this shard's problems.
func (s Shard) isSibling(other Shard) bool { return s.Count == other.Count && s.Index != other.Index }
