package inspect

import (
	"context"
	"errors"
	"fmt"
	"os"

	"stab/dataset"
	"stab/stages"
	"stab/stages/internal/toolchains"
	"stab/stages/saturate"
)

// Finding is the state of one thing that stab uses.
type Finding struct {
	Name string
	// Detail is its version if it is there, and otherwise what is wrong and how to fix it.
	Detail string
	OK     bool
	// Required is set if the default run cannot do without it.
	Required bool
}

// Doctor looks at what is installed. It contacts no server.
func Doctor(ctx context.Context, c stages.Config) []Finding {
	var findings []Finding
	for _, tool := range toolchains.Find(ctx, c.Python) {
		f := Finding{Name: string(tool.Language), Detail: tool.Missing, OK: tool.Missing == "", Required: tool.Language == dataset.Python}
		if f.OK {
			f.Detail = fmt.Sprintf("%s (%s)", tool.Version, tool.Path)
		}
		findings = append(findings, f)
	}
	sandbox := finding("sandbox", "a confined generator ran", trySandbox(ctx, c))
	sandbox.Required = true
	key := Finding{Name: "model", Detail: "OPENAI_API_KEY is set", OK: true}
	if os.Getenv("OPENAI_API_KEY") == "" {
		key = Finding{Name: "model", Detail: "OPENAI_API_KEY is not set; only --model on a server that wants a key needs it"}
	}
	return append(findings, sandbox, findCPSAT(ctx, c), key)
}

func finding(name, success string, err error) Finding {
	if err != nil {
		return Finding{Name: name, Detail: err.Error()}
	}
	return Finding{Name: name, Detail: success, OK: true}
}

func trySandbox(ctx context.Context, c stages.Config) (err error) {
	if err := toolchains.CheckSandbox(); err != nil { // This needs no Python, so one fault does not hide the other.
		return err
	}
	p := stages.New(c)
	defer func() { err = errors.Join(err, p.Close()) }()
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return fmt.Errorf("no generator could be tried: %w", err)
	}
	result, err := tools.Generate(ctx, "def generate():\n    return '1'\n", toolchains.Limits{})
	if err == nil && result.Status != toolchains.OK {
		return fmt.Errorf("a trivial generator failed: %s", result.Reason)
	}
	return err
}

func findCPSAT(ctx context.Context, c stages.Config) Finding {
	solver, err := saturate.StartCPSAT(ctx, c.SolverPython)
	if err != nil {
		return finding("cpsat", "", err)
	}
	return finding("cpsat", "OR-Tools "+solver.Version(), solver.Close())
}
