// Package report turns the tables of a run or an ablation into one HTML page that needs no other file.
//
// Summaries are rendered here, by html/template. Problems are embedded as data, which the page's
// script shows a few at a time, and only ever as text nodes.
package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"path/filepath"
	"sync"

	"stab/outputs"
)

// Name is the page's file in a directory.
const Name = "report.html"

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/style.css
	style string
	//go:embed assets/problems.js
	script string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"count": count, "percent": percent, "ratio": ratio, "duration": duration,
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
		"scriptHash": func() string {
			sum := sha256.Sum256([]byte(script))
			return base64.StdEncoding.EncodeToString(sum[:])
		},
	}).ParseFS(templateFiles, "assets/*.html"))
})

// Origin says what wrote a page, and from what.
type Origin struct {
	// Version is that of stab.
	Version string
	// Stamp goes near the start of the page, where a caller can see whether the page is current.
	Stamp string
}

// heading is what both kinds of page begin with.
type heading struct {
	Origin
	Title, Data string
}

func newHeading(dir *outputs.Dir, origin Origin) (heading, error) {
	path, err := filepath.Abs(dir.Path)
	h := heading{Origin: origin, Title: filepath.Base(path)}
	if data, ok := dir.Manifest.Inputs["data"]; ok {
		h.Data = "the demo set"
		if data.Location != "" {
			h.Data = filepath.Base(data.Location)
			if data.Split != "" {
				h.Data += ", split " + data.Split
			}
		}
	}
	return h, err
}

func render(w io.Writer, name string, page any) error {
	return templates().ExecuteTemplate(w, name, page)
}
