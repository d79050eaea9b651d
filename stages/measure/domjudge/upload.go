package domjudge

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"stab/stages/internal/icpc"
	"stab/stages/measure"
)

const (
	// minMemory leaves Java a heap: DOMjudge takes 128 MiB off the limit, and breaks if nothing is left.
	minMemory = 256 << 20
	// outputLimit is the local judge's; the server's own is 8 MiB.
	outputLimit = 64 << 20
	// fullJudging keeps the server from cancelling the other tests after a failure.
	fullJudging = 2
	// placeholder stands in for an unknown answer, since an input without one is silently dropped.
	placeholder = "?\n"
)

// upload stores inputs as a problem's tests, in order, links it to the contest and returns its id.
func (j *Judge) upload(ctx context.Context, rules measure.Rules, inputs []measure.Input) (string, error) {
	archive, largest, err := pack(rules, inputs)
	if err != nil {
		return "", err
	}
	// Ids are unique across the server, so they come from the content.
	name := fmt.Sprintf("stab-%.12x", sha256.Sum256(archive))
	problem, err := j.store(ctx, name, "", archive)
	if refused(err, http.StatusBadRequest, "already used") {
		// An earlier run stored it, but may have been cut short.
		problem, err = j.store(ctx, name, name, archive)
	}
	if refused(err, http.StatusRequestEntityTooLarge, "") || refused(err, http.StatusInternalServerError, "") {
		return "", fmt.Errorf("%w; the package has %d bytes and its largest test %d, which probably exceeds the upload "+
			"limit of PHP or a proxy, or the database's max_allowed_packet: raise those, or lower --max-input-bytes",
			err, len(archive), largest)
	}
	if err != nil {
		return "", err
	}
	return problem, j.link(ctx, problem)
}

// pack returns the zip, and the size of its largest input.
func pack(rules measure.Rules, inputs []measure.Input) (archive []byte, largest int, err error) {
	p := icpc.Package{
		Name:        rules.ProblemID,
		TimeLimit:   rules.TimeLimit,
		MemoryLimit: max(rules.MemoryLimit, minMemory),
		OutputLimit: outputLimit,
		Tolerance:   rules.Tolerance,
	}
	for _, input := range inputs {
		test := icpc.Test{Answer: icpc.Text(placeholder), Input: func() ([]byte, error) {
			data, err := input.Load()
			largest = max(largest, len(data))
			return data, err
		}}
		if input.Expected != nil {
			test.Answer = icpc.Text(*input.Expected)
		}
		p.Tests = append(p.Tests, test)
	}
	var buffer bytes.Buffer
	err = p.WriteZip(&buffer)
	return buffer.Bytes(), largest, err
}

func (j *Judge) store(ctx context.Context, name, overwrite string, archive []byte) (string, error) {
	r, err := form("/problems", map[string]string{"problem": overwrite}, "zip", name+".zip", archive)
	if err != nil {
		return "", err
	}
	var reply struct {
		Problem  id `json:"problem_id"`
		Messages importMessages
	}
	if err := j.call(ctx, r, &reply); err != nil {
		return "", err
	}
	if len(reply.Messages.Danger) > 0 {
		return "", fmt.Errorf("DOMjudge: importing %s: %s", name, strings.Join(reply.Messages.Danger, "; "))
	}
	if reply.Problem == "" {
		return "", fmt.Errorf("DOMjudge: importing %s: the reply has no problem_id", name)
	}
	return string(reply.Problem), nil
}

// importMessages is an object, except that PHP writes an empty one as a list.
type importMessages struct{ Danger []string }

func (m *importMessages) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return nil
	}
	type plain importMessages
	return json.Unmarshal(data, (*plain)(m))
}

// link is separate from the upload because only a link can ask for full judging of one problem.
// The server-wide setting is never touched: changing one key there resets the others.
func (j *Judge) link(ctx context.Context, problem string) error {
	body, err := json.Marshal(map[string]any{"label": problem, "lazy_eval_results": fullJudging})
	if err != nil {
		return err
	}
	err = j.call(ctx, request{http.MethodPut, j.linkRoute(problem), "application/json", body}, nil)
	if refused(err, http.StatusBadRequest, "already") {
		return nil
	}
	return err
}

func (j *Judge) unlink(ctx context.Context, problem string) error {
	err := j.call(ctx, request{method: http.MethodDelete, route: j.linkRoute(problem)}, nil)
	if refused(err, http.StatusNotFound, "") {
		return nil
	}
	return err
}

func (j *Judge) linkRoute(problem string) string {
	return j.inContest("/problems/" + url.PathEscape(problem))
}

// id is an identifier, which the server writes as a string or, in places, as a number.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, (*string)(i))
	}
	return json.Unmarshal(data, (*json.Number)(i))
}
