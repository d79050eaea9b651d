package program

import (
	_ "embed"
	"encoding/json"

	"stab/stages/internal/toolchains"
)

//go:embed scripts/run_with_arguments.py
var argumentsDriver string

// WithArguments gives a command line to a program in any language.
func WithArguments(p toolchains.Program, arguments []string) toolchains.Program {
	encoded, _ := json.Marshal(arguments) // Strings always encode.
	return p.WithArguments(arguments).DrivenBy(argumentsDriver, string(encoded))
}
