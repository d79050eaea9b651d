package domjudge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
)

const (
	retries      = 4
	maxReply     = 32 << 20
	shownMessage = 300
)

// request is a call that can be sent again.
type request struct {
	method, route, contentType string
	body                       []byte
}

// form is a multipart request with one file. Empty fields are left out.
func form(route string, fields map[string]string, fileField, fileName string, content []byte) (request, error) {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	for name, value := range fields {
		if value == "" {
			continue
		}
		if err := w.WriteField(name, value); err != nil {
			return request{}, err
		}
	}
	file, err := w.CreateFormFile(fileField, fileName)
	if err != nil {
		return request{}, err
	}
	_, err = file.Write(content)
	err = errors.Join(err, w.Close())
	return request{http.MethodPost, route, w.FormDataContentType(), body.Bytes()}, err
}

// refusal is a reply with a status other than success.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", r.status, http.StatusText(r.status), r.message), ": ")
}

// refused reports whether err is a reply with the status, and a message that holds phrase in any case.
func refused(err error, status int, phrase string) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.status == status && strings.Contains(strings.ToLower(r.message), phrase)
}

func (j *Judge) get(ctx context.Context, route string, reply any) error {
	return j.call(ctx, request{method: http.MethodGet, route: route}, reply)
}

// call sends a request, again while the server is briefly away, and decodes into reply unless that is nil.
func (j *Judge) call(ctx context.Context, r request, reply any) error {
	body, err := j.send(ctx, r)
	for attempt := 0; attempt < retries && transient(err); attempt++ {
		if err = sleep(ctx, j.firstRetry<<attempt); err == nil {
			body, err = j.send(ctx, r)
		}
	}
	if err == nil && reply != nil {
		if err = json.Unmarshal(body, reply); err != nil {
			err = fmt.Errorf("the reply is not DOMjudge's JSON: %w", err)
		}
	}
	if err != nil {
		return fmt.Errorf("DOMjudge: %s %s%s: %w", r.method, j.api, r.route, err)
	}
	return nil
}

func transient(err error) bool {
	return refused(err, http.StatusBadGateway, "") || refused(err, http.StatusServiceUnavailable, "") ||
		refused(err, http.StatusGatewayTimeout, "") || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

func (j *Judge) send(ctx context.Context, r request) (_ []byte, err error) {
	req, err := http.NewRequestWithContext(ctx, r.method, j.api+r.route, bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.SetBasicAuth(j.config.User, j.config.Password)
	req.Header.Set("Accept", "application/json")
	if r.contentType != "" {
		req.Header.Set("Content-Type", r.contentType)
	}
	response, err := j.http.Do(req)
	if err != nil {
		// The wrapper only repeats the method and the address.
		return nil, errors.Unwrap(err)
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if response.StatusCode/100 != 2 {
		return nil, &refusal{response.StatusCode, j.message(response, body)}
	}
	return body, err
}

// message returns what a refusal says. A proxy's HTML page says nothing that its status does not.
func (j *Judge) message(response *http.Response, body []byte) string {
	var reply struct{ Message string }
	if location := response.Header.Get("Location"); location != "" {
		reply.Message = "redirected to " + location
	} else if json.Unmarshal(body, &reply) != nil {
		return ""
	}
	if len(j.config.Password) >= shortestRedacted {
		reply.Message = strings.ReplaceAll(reply.Message, j.config.Password, "[password]")
	}
	return strings.ToValidUTF8(reply.Message[:min(len(reply.Message), shownMessage)], "")
}

// shortestRedacted spares messages from a password such as "a", which redacting would only reveal.
const shortestRedacted = 6

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
