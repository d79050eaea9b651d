package stages

import "stab/outputs"

// IsShard reports whether the process does only a share of the run, and leaves it to a plain one to finish.
func (c Config) IsShard() bool { return c.Shard != outputs.Shard{} }

// takesPart reports whether a shard has a share in a stage.
func takesPart(shard outputs.Shard, stage string) bool {
	switch {
	case shard == outputs.Preparation:
		return stage == Centroids
	case shard.Shares():
		return stage != Score
	}
	return true
}

// ShardFlag lets --shard set a Config's Shard.
type ShardFlag outputs.Shard

// Type names the kind of value.
func (f *ShardFlag) Type() string { return "shard" }

func (f *ShardFlag) String() string { return outputs.Shard(*f).String() }

// Set reads I/N.
func (f *ShardFlag) Set(text string) error {
	shard, err := outputs.ParseShard(text)
	*f = ShardFlag(shard)
	return err
}
