package llm

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

// Placeholder keys such as "x" or "EMPTY" are no secret, and hiding them would garble the text.
// A reply is code, so it is spared more of them than a message is.
const (
	shortestInMessage = 4
	shortestInReply   = 8
)

// secrets are the credentials that a server or an error might echo, longest first.
type secrets []string

func findSecrets(base *url.URL, key string) secrets {
	plain := []string{key}
	if base.User != nil {
		password, _ := base.User.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(base.User.Username() + ":" + password))
		plain = append(plain, cmp.Or(password, base.User.Username()), basic)
	}
	for name, values := range base.Query() {
		if !strings.Contains(name, "version") {
			plain = append(plain, values...)
		}
	}
	var all secrets
	for _, s := range plain {
		all = append(all, s, url.QueryEscape(s), url.PathEscape(s), strings.ReplaceAll(s, "/", `\/`))
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(all)
}

func (s secrets) inMessage(text string) string { return s.hide(text, shortestInMessage) }

func (s secrets) inReply(text string) string { return s.hide(text, shortestInReply) }

func (s secrets) hide(text string, shortest int) string {
	for _, secret := range s {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "[redacted]")
		}
	}
	return text
}
