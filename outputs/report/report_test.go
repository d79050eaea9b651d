package report_test

import (
	"os"
	"strings"
	"testing"

	"stab/outputs"
)

func pageText(t *testing.T, dir *outputs.Dir) string {
	path, _ := writePage(t, dir)
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func TestRunStoppedAtAnyStage(t *testing.T) {
	for done, next := range stageNames {
		page := pageText(t, writeRun(t, t.TempDir(), 4, markup, done))
		if !strings.Contains(page, "has not finished the stage <b>"+next+"</b>") {
			t.Errorf("before %s: the page does not say that the run is unfinished", next)
		}
		if strings.Contains(page, "NaN") || strings.Contains(page, "ZgotmplZ") || strings.Contains(page, "<img") {
			t.Errorf("before %s: the page holds a bad number or raw markup", next)
		}
		if strings.Contains(page, "Valid test</th>") != (next == "measure" || next == "score") {
			t.Errorf("before %s: the funnel does not end where the run does", next)
		}
	}
}

func TestProblemsThatWaitAreNotBlamed(t *testing.T) {
	dir := writeRun(t, t.TempDir(), 4, "p", 7)
	dir.Manifest.Stages["measure"] = outputs.StageRecord{}
	if page := pageText(t, dir); !strings.Contains(page, "<b>−2</b> waiting for measure") {
		t.Error("the funnel does not show two problems waiting for measure")
	}
}

func TestDetailsAreBounded(t *testing.T) {
	page := pageText(t, writeRun(t, t.TempDir(), 20001, "p", 1))
	if !strings.Contains(page, "Only the first 20,000 problems can be opened") || !strings.Contains(page, `"id":"p-20000"`) {
		t.Error("the page does not list the last problem and say that it cannot be opened")
	}
	if got := strings.Count(page, `class="details"`); got != 400 {
		t.Errorf("the page has %d chunks of details, want 400", got)
	}
}

func TestEachSlowProgramShowsItsKillerOrNearestMiss(t *testing.T) {
	page := pageText(t, writeRun(t, t.TempDir(), 4, markup, len(stageNames)))
	survivor, killed := strings.Index(page, "survives: 700 ms on t01"), strings.Index(page, "<b>killed by</b> t01")
	if survivor < 0 || killed < survivor || strings.Contains(page, "<img") {
		t.Error("the page does not list the survivor and then the kill, as text")
	}
	if !strings.Contains(page, "<div class=\"cards\">\n<div class=\"panel\"><span>Kill rate, valid tests</span><strong>50.0%") {
		t.Error("the page does not lead with the kill rate")
	}
}

func TestInBrowser(t *testing.T) {
	b := startBrowser(t)
	t.Run("summary", b.testSummary)
	t.Run("markup stays text", b.testMarkup)
	t.Run("13000 problems", b.testManyProblems)
	t.Run("ablation", b.testAblation)
}

func (b *browser) testSummary(t *testing.T) {
	path, _ := writePage(t, writeRun(t, t.TempDir(), 8, "p", len(stageNames)))
	b.open(t, path, "")
	b.sees(t, ".funnel", `Problems 8
		Format read 6 −2 the input format is unknown
		Largest sizes found 6
		Generator written 6
		Valid test 4 −2 every input breaks a rule
		Solutions measured 4
		Confirmed slowdown 2 −2 no slower than on the official tests`)
	b.sees(t, "#asr .bars", `all tests 50.0% 25.0% to 75.0% noise 4.0% 2.0% to 6.0%
		python tests 40.0% 20.0% to 60.0% noise 2.0% 1.0% to 3.0% 0% 50% 100%`)
	b.expect(t, drawn("#asr .fill"), "0 50")
	b.expect(t, drawn("#asr .whisker"), "25 75")
	b.sees(t, "#slowdowns figcaption", "python 4 slots · median 4.25× · 90th percentile 8.28×")
	b.sees(t, "#slowdowns .axis", "0.25× 1× 4× 16× 64× 256×")
	b.expect(t, `[...document.querySelector(".histogram").children].filter(bin => bin.firstChild.offsetHeight).map(bin => bin.title).join("|")`,
		"0.5× to 0.707×: 2 slots (50.0%); noise 0.0%|8× to 11.3×: 2 slots (50.0%); noise 0.0%")
	b.sees(t, "#by-scenario tbody", "sorting 6 6 6 33.3% 33.3% 2.00× 0 0")
	b.sees(t, "#timings tbody tr:nth-child(2)", "parse 8 1.5 s 160 ms 20 ms 20 ms")

	b.click(t, "#by-construction th button")
	b.click(t, "#by-construction th button")
	b.sees(t, "#by-construction tbody a", "tiny_cases")

	b.call(t, "Emulation.setDeviceMetricsOverride", params{"width": 400, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	b.expect(t, "document.documentElement.scrollWidth <= innerWidth", "true")
	b.call(t, "Emulation.clearDeviceMetricsOverride", params{})
}

// drawn is an expression for where an element starts and ends, in percent of its parent's width.
func drawn(selector string) string {
	return `(e => [e.offsetLeft, e.offsetLeft + e.offsetWidth].map(x => 5 * Math.round(20 * x / e.parentNode.offsetWidth)).join(" "))` +
		`(document.querySelector("` + selector + `"))`
}

func (b *browser) testMarkup(t *testing.T) {
	path, _ := writePage(t, writeRun(t, t.TempDir(), 4, markup, len(stageNames)))
	b.open(t, path, "")
	b.click(t, "#by-construction tbody a")
	b.sees(t, "#filter", "construction: "+markup+" ×")
	b.sees(t, "#shown", "1–3 of 3")
	b.click(t, "#list tbody a")
	b.sees(t, "dialog h2", markup+"-0")
	b.sees(t, ".statement", "statement of "+markup+"-0")
	b.sees(t, "dialog .halves > :last-child",
		"What was parsed format of "+markup+"-0 Boundaries 0 (largest): n = 9007199254740993 Scenarios sorting, by keyword: "+markup)
	b.click(t, "dialog summary")
	b.sees(t, "dialog details pre", "# "+markup+"-0")
	b.sees(t, "dialog td.confirmed", "80.0 ms 8.00×")
	b.expect(t, `document.images.length + " " + document.title.endsWith("stab report")`, "0 true")
}

func (b *browser) testManyProblems(t *testing.T) {
	path, _ := writePage(t, writeRun(t, t.TempDir(), 13000, "p", len(stageNames)))
	b.open(t, path, "problem=p-12999")
	b.sees(t, ".statement", "statement of p-12999")
	b.click(t, "dialog header button")
	b.sees(t, "#shown", "1–25 of 13,000")
	b.expect(t, `document.querySelectorAll("*").length < 2000`, "true")

	b.click(t, "#next")
	b.sees(t, "#list tbody a", "p-25")
	b.click(t, "#list [data-key=slowdown] button")
	b.sees(t, "#list tbody tr", "p-12996 Confirmed slowdown 1 1 of 1 1307.6×")
	b.click(t, ".losses a")
	b.sees(t, "#shown", "1–25 of 3,250")
	b.click(t, "#filter")
	b.click(t, "#search")
	b.call(t, "Input.insertText", params{"text": "P-7776"})
	b.sees(t, "#shown", "1–1 of 1")
	b.click(t, "#list tbody a")
	b.sees(t, ".statement", "statement of p-7776")
}

func (b *browser) testAblation(t *testing.T) {
	const other = "a<b>#?%'"
	b.open(t, writeAblation(t, other), "")
	b.sees(t, "#variants tbody tr:last-child", other+" "+markup+" – – 30.0% – 75.0%")
	b.sees(t, "#differences .bars", other+" -20.0 -35.0 to -10.0 -40.0 0.0 +40.0")
	b.expect(t, drawn("#differences .fill.worse"), "25 50")
	b.sees(t, "#scores tbody", "full 50.0% 25.0% to 75.0% "+other+" 30.0% 15.0% to 45.0%")
	b.sees(t, "#matchers tbody", "full 75.0% of 4")
	b.sees(t, "#matchers .panel:last-child tbody", "full – 25.0%")
	b.click(t, "#variants tbody tr:last-child a")
	b.sees(t, "h1", "stab run variant="+other)
}
