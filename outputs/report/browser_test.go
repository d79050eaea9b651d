package report_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// patience is long because it only ends a test that has already failed.
const patience = time.Minute

// browser drives one tab of a headless Chromium, by the DevTools protocol over a pair of pipes.
type browser struct {
	commands, replies *os.File
	reader            *bufio.Reader
	session           string
	lastID            int
	// complaints are errors and warnings of the page, and requests are all that it has loaded.
	complaints, requests []string
}

func findBrowser(t *testing.T) string {
	if path := os.Getenv("STAB_TEST_BROWSER"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no browser: install chromium, or set STAB_TEST_BROWSER")
	return ""
}

func startBrowser(t *testing.T) *browser {
	cmd := exec.Command(findBrowser(t), "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(), "--window-size=1280,900",
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // Chromium does not start as root without it.
	}
	theirCommands, commands, err := os.Pipe()
	check(t, err)
	replies, theirReplies, err := os.Pipe()
	check(t, err)
	// Waiting on this output also waits for Chromium's helpers, which write to the profile until they end.
	var log strings.Builder
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay = []*os.File{theirCommands, theirReplies}, &log, patience
	check(t, cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close() // Chromium ends with its commands.
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		if err := cmd.Wait(); t.Failed() {
			t.Logf("the browser ended with %v, and said:\n%s", err, log.String())
		}
		replies.Close()
	})
	b := &browser{commands: commands, replies: replies, reader: bufio.NewReader(replies)}
	target := b.call(t, "Target.createTarget", params{"url": "about:blank"}).Get("targetId").String()
	b.session = b.call(t, "Target.attachToTarget", params{"targetId": target, "flatten": true}).Get("sessionId").String()
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(t, domain+".enable", params{})
	}
	return b
}

type params map[string]any

func (b *browser) call(t *testing.T, method string, with params) gjson.Result {
	t.Helper()
	b.lastID++
	message := params{"id": b.lastID, "method": method, "params": with}
	if b.session != "" {
		message["sessionId"] = b.session
	}
	text, err := json.Marshal(message)
	check(t, err)
	_, err = b.commands.Write(append(text, 0))
	check(t, err)
	check(t, b.replies.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := b.reader.ReadString(0)
		check(t, err)
		reply := gjson.Parse(strings.TrimSuffix(text, "\x00"))
		switch reply.Get("method").String() {
		case "Runtime.exceptionThrown", "Log.entryAdded":
			b.complaints = append(b.complaints, reply.Get("params").Raw)
		case "Network.requestWillBeSent":
			b.requests = append(b.requests, reply.Get("params.request.url").String())
		}
		if reply.Get("id").Int() == int64(b.lastID) {
			return reply.Get("result")
		}
	}
}

// open loads a file. When the test ends, the browser must have had no complaint, and have loaded only reports.
func (b *browser) open(t *testing.T, path, fragment string) {
	t.Helper()
	b.call(t, "Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path, Fragment: fragment}).String()})
	b.expect(t, `document.readyState + " " + decodeURIComponent(location.pathname)`, "complete "+path)
	t.Cleanup(func() {
		for _, request := range b.requests {
			if !strings.HasPrefix(request, "file://") || !strings.HasSuffix(request, "/report.html") {
				t.Errorf("the page asked for %s", request)
			}
		}
		if len(b.complaints) > 0 {
			t.Errorf("the browser complained: %s", b.complaints)
		}
		b.complaints, b.requests = nil, nil
	})
}

func (b *browser) evaluate(t *testing.T, expression string) gjson.Result {
	t.Helper()
	return b.call(t, "Runtime.evaluate", params{"expression": expression, "returnByValue": true}).Get("result.value")
}

// expect waits until a JavaScript expression has the wanted value.
func (b *browser) expect(t *testing.T, expression, want string) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if got := b.evaluate(t, expression).String(); got == want {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s\nis   %q\nwant %q", expression, got, want)
		}
	}
}

// sees waits until the first match of a selector shows the text, whatever its spacing.
func (b *browser) sees(t *testing.T, selector, want string) {
	t.Helper()
	b.expect(t, fmt.Sprintf(`document.querySelector(%q).innerText.trim().replace(/\s+/g, " ")`, selector), strings.Join(strings.Fields(want), " "))
}

// click presses the mouse on an element, so it fails if another covers it.
func (b *browser) click(t *testing.T, selector string) {
	t.Helper()
	box := b.evaluate(t, fmt.Sprintf(`(e => (e.scrollIntoView({block: "center"}), e.getClientRects()[0].toJSON()))(document.querySelector(%q))`, selector))
	if !box.Exists() {
		t.Fatalf("nothing on the page matches %s", selector)
	}
	x, y := box.Get("x").Float()+box.Get("width").Float()/2, box.Get("y").Float()+box.Get("height").Float()/2
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call(t, "Input.dispatchMouseEvent", params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
