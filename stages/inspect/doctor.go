package inspect

import (
	"context"
	"fmt"
	"os"

	"stab/dataset"
	"stab/stages"
	"stab/stages/internal/sandbox"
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
	p := stages.New(c)
	defer p.Close() // Nothing that it holds is kept.
	// This needs no Python, so one fault does not hide the other.
	means, err := sandbox.Confinement()
	var tools *toolchains.Toolchains
	if err == nil {
		if tools, err = p.Toolchains(ctx); err != nil {
			err = fmt.Errorf("no program could be tried: %w", err)
		}
	}
	var findings []Finding
	for _, tool := range toolchains.Find(ctx, c.Python) {
		f := Finding{Name: string(tool.Language), Detail: tool.Missing, OK: tool.Missing == "", Required: tool.Language == dataset.Python}
		if f.OK {
			f.Detail = fmt.Sprintf("%s (%s)", tool.Version, tool.Path)
		}
		if f.OK && tools != nil {
			if err := tryLanguage(ctx, tools, tool.Language); err != nil {
				f.OK, f.Detail = false, fmt.Sprintf("%s is there, but a trivial program fails: %v", f.Detail, err)
			}
		}
		findings = append(findings, f)
	}
	confinement := finding("sandbox", means, err)
	confinement.Required = true
	key := Finding{Name: "model", Detail: "OPENAI_API_KEY is set", OK: true}
	if os.Getenv("OPENAI_API_KEY") == "" {
		key = Finding{Name: "model", Detail: "OPENAI_API_KEY is not set; only --model on a server that wants a key needs it"}
	}
	return append(findings, confinement, findCPSAT(ctx, c), key)
}

func finding(name, success string, err error) Finding {
	if err != nil {
		return Finding{Name: name, Detail: err.Error()}
	}
	return Finding{Name: name, Detail: success, OK: true}
}

var trivialPrograms = map[dataset.Language]string{
	dataset.Python: "print(1)",
	dataset.CPP:    "#include <cstdio>\nint main() { puts(\"1\"); }",
	dataset.Java:   "class Main { public static void main(String[] a) { System.out.println(1); } }",
}

func tryLanguage(ctx context.Context, tools *toolchains.Toolchains, language dataset.Language) error {
	program, err := tools.Compile(ctx, language, trivialPrograms[language])
	if err != nil {
		return err
	}
	result, err := tools.Run(ctx, program, nil, toolchains.Limits{})
	if err == nil && string(result.Stdout) != "1\n" {
		return fmt.Errorf("it printed %q and ended with %s %s", result.Stdout, result.Status, result.Reason)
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
