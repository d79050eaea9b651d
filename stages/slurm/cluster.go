package slurm

import (
	"context"
	"regexp"
	"strconv"
)

var clustersOption = regexp.MustCompile(`^(?:--clusters?=|-M\s*)(\S+)$`)

// clusters is the argument that sends Slurm's other commands where the options send sbatch; none for the local cluster.
func (c Chain) clusters() []string {
	for i, option := range c.Options {
		if (option == "-M" || option == "--clusters") && i+1 < len(c.Options) {
			option = "-M" + c.Options[i+1]
		}
		if match := clustersOption.FindStringSubmatch(option); match != nil {
			return []string{"--clusters=" + match[1]}
		}
	}
	return nil
}

var arraySetting = regexp.MustCompile(`(?m)^MaxArraySize\s*=\s*(\d+)`)

// maxArraySize bounds the indices of an array. It is Slurm's default where the cluster cannot be asked.
func (c Chain) maxArraySize(ctx context.Context) int {
	reply, _ := call(ctx, "scontrol", append(c.clusters(), "show", "config")...)
	if match := arraySetting.FindStringSubmatch(reply); match != nil {
		size, _ := strconv.Atoi(match[1])
		return size
	}
	return 1001
}
