package program

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"stab/dataset"
	"stab/dataset/pysource"
	"stab/stages/internal/toolchains"
)

//go:embed scripts/call.py
var callScript string

// A function's process has this much CPU time beyond the call's limit, to start, decode and encode.
const (
	startAllowance  = time.Second
	allowancePerMiB = 500 * time.Millisecond
)

// callSettings is what call.py is told.
type callSettings struct {
	Function string `json:"function"`
	Imports  string `json:"imports"`
	// Parameters and Returns are the starter code's annotations.
	Parameters []string `json:"parameters"`
	Returns    string   `json:"returns"`
	// Preamble is run only for a program that uses one of the names Declared in it.
	Preamble string   `json:"preamble"`
	Declared []string `json:"declared"`
	Harness  string   `json:"harness"`
	Typed    bool     `json:"typed"`
	AsAPPS   bool     `json:"as_apps"`
	// Limit is in seconds.
	Limit float64 `json:"limit"`
}

var declaration = regexp.MustCompile(`(?m)^(?:(?:def|class|import|from \S+ import) +(\w+)|(\w+) *=)`)

func callSettingsOf(p dataset.Problem) *callSettings {
	signature, _ := pysource.FindSignature(p.StarterCode, p.Function)
	s := &callSettings{
		Function: p.Function, Imports: importsOf(p), Parameters: []string{}, Returns: signature.Returns,
		Preamble: p.Preamble, Declared: []string{}, Harness: dataset.HarnessMark,
	}
	for _, parameter := range signature.Parameters {
		s.Parameters = append(s.Parameters, parameter.Annotation)
	}
	for _, match := range declaration.FindAllStringSubmatch(p.Preamble, -1) {
		s.Declared = append(s.Declared, cmp.Or(match[1], match[2]))
	}
	return s
}

// call runs the function once. The limit on CPU time, and the time reported, are the call's.
func (p *Program) call(ctx context.Context, stdin *toolchains.Input, limits toolchains.Limits) (toolchains.Result, error) {
	if p.Language != dataset.Python {
		return toolchains.Result{Status: toolchains.RuntimeError, Reason: "a call-based problem needs a Python program"}, nil
	}
	limit, settings := limits.WithDefaults().CPU, *p.function
	settings.Limit, settings.Typed, settings.AsAPPS = limit.Seconds(), p.Typed, p.asAPPS
	encoded, err := json.Marshal(settings)
	if err != nil {
		return toolchains.Result{}, err
	}
	allowance := startAllowance + time.Duration(stdin.Size())*allowancePerMiB>>20
	if limits.CPU = limit + allowance; limits.Wall > 0 {
		limits.Wall += allowance
	}
	r, err := p.Tools.Run(ctx, p.DrivenBy(loadScript+callScript, string(encoded)), stdin, limits)
	r.Stdout, p.loaded = bytes.CutPrefix(r.Stdout, []byte(loadedMark))
	value, clock, _ := bytes.Cut(r.Stdout, []byte("\n"))
	used, malformed := strconv.ParseUint(string(clock), 10, 63)
	switch {
	case r.Signal == "SIGPROF" && r.Status == toolchains.RuntimeError:
		r.Status, r.CPU = toolchains.TimeLimit, limit
	case r.Status != toolchains.OK:
	case malformed != nil || !p.loaded:
		r.Status, r.Reason = toolchains.RuntimeError, "the program exited before its function returned"
	default:
		if r.Stdout, r.CPU = r.Stdout[:len(value)+1], min(r.CPU, time.Duration(used)); r.CPU > limit {
			r.Status = toolchains.TimeLimit
		}
	}
	if r.Status == toolchains.TimeLimit && !r.WallLimited {
		r.Reason = fmt.Sprintf("used more than %v of CPU time", limit)
	}
	return r, err
}
