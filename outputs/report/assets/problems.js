// The list of problems, and the view of one. Text from the run only ever becomes text nodes.
"use strict";

const PAGE_SIZE = 25;
const MARKS = { hit: "slower once", confirmed: "confirmed", gain: "twice a random input", find: "time limit find" };

const byId = (id) => document.getElementById(id);
const readJSON = (script) => JSON.parse(script.textContent);
const { steps, chunkSize } = readJSON(byId("index"));
const entries = [...document.querySelectorAll("script.entries")].flatMap(readJSON);
const detailChunks = document.querySelectorAll("script.details");
entries.forEach((entry, position) => (entry.opens = position < detailChunks.length * chunkSize));
const dialog = byId("problem");
const view = { filter: new URLSearchParams(), key: null, direction: 1, page: 0 };
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const count = (n) => n.toLocaleString("en");
const times = (ratio) => (ratio ? `${ratio.toFixed(ratio < 10 ? 2 : 1)}×` : "");
const millis = (ms) => (ms === undefined ? "–" : `${ms < 100 ? ms.toFixed(1) : count(Math.round(ms))} ms`);
const numberCell = (...content) => element("td", { className: "n" }, ...content);
const tag = (className, text) => element("span", { className: `tag ${className}` }, text);
const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);

// Sorting

// Names sort upwards at first, and numbers downwards.
function makeSortable(table, sort) {
  const headers = [...table.tHead.rows[0].cells];
  for (const header of headers) {
    const onclick = () => {
      const ascending = header.ariaSort ? header.ariaSort === "descending" : header.cellIndex === 0;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = ascending ? "ascending" : "descending";
      sort(header, ascending ? 1 : -1);
    };
    header.replaceChildren(element("button", { onclick }, header.textContent));
  }
}

function sortRows(body, column, direction) {
  const value = (row) => {
    const text = row.cells[column].textContent;
    return column === 0 ? text : parseFloat(text.replaceAll(",", "")) || 0;
  };
  body.append(...[...body.rows].sort((a, b) => direction * compare(value(a), value(b))));
}

// The list

function passesFilter(entry) {
  return [...view.filter].every(([key, wanted]) =>
    key === "step" ? entry.passed === Number(wanted) : [entry[key]].flat().includes(wanted),
  );
}

function matchingEntries() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = entries.filter((entry) => {
    entry.text ??= [entry.id, entry.name, entry.loss, entry.scenario, entry.construction].join(" ").toLowerCase();
    return passesFilter(entry) && words.every((word) => entry.text.includes(word));
  });
  return view.key ? found.sort((a, b) => view.direction * compare(a[view.key] ?? 0, b[view.key] ?? 0)) : found;
}

function listRow(entry) {
  const link = element("a", { href: `#${new URLSearchParams({ problem: entry.id })}` }, entry.name || entry.id);
  return element("tr", {},
    element("td", {}, entry.opens ? link : link.textContent),
    element("td", { className: entry.loss ? "lost" : "" }, entry.loss ?? steps[entry.passed - 1]),
    numberCell(count(entry.valid)),
    numberCell(entry.slots && `${entry.confirmed} of ${entry.slots}`),
    numberCell(times(entry.slowdown)),
    numberCell(times(entry.vsControl)),
    numberCell(entry.finds && tag("find", count(entry.finds))),
  );
}

function showList(page = 0) {
  const found = matchingEntries();
  const from = page * PAGE_SIZE;
  const shown = found.slice(from, from + PAGE_SIZE);
  view.page = page;
  byId("list").tBodies[0].replaceChildren(...shown.map(listRow));
  byId("shown").textContent = found.length
    ? `${count(from + 1)}–${count(from + shown.length)} of ${count(found.length)}`
    : "No problem matches";
  byId("previous").disabled = page === 0;
  byId("next").disabled = from + PAGE_SIZE >= found.length;
  const filters = [...view.filter].filter(([key]) => key !== "step");
  byId("filter").hidden = filters.length === 0;
  byId("filter").textContent = `${filters.map((pair) => pair.join(": ")).join(", ")} ×`;
}

// One problem

async function readDetail(position) {
  let chunk = readJSON(detailChunks[Math.floor(position / chunkSize)]);
  if (typeof chunk === "string") {
    const bytes = Uint8Array.from(atob(chunk), (character) => character.charCodeAt(0));
    chunk = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
  }
  return chunk[position % chunkSize];
}

const titled = (title, content) => (content ? [element("h3", {}, title), content] : []);
const bullets = (lines) => lines && element("ul", {}, lines.map((line) => element("li", {}, line)));

function slotCell(solution, slot) {
  if (!slot) return numberCell("–");
  const note = [slot.ms !== undefined && times((slot.ms || 1) / (solution.baseline || 1)), slot.verdict];
  return element("td", { className: `n stacked ${slot.mark ?? ""}`, title: MARKS[slot.mark] ?? "" },
    millis(slot.ms),
    element("small", {}, note.filter(Boolean).join(" · ")),
  );
}

function solutionsTable({ solutions, tests = [] }) {
  const ran = tests.filter((test) => solutions.some(({ slots }) => slots?.some((slot) => slot.test === test.id)));
  const header = (title, note) => element("th", { className: "n stacked" }, title, element("small", {}, note));
  const row = (solution) => element("tr", {},
    element("td", {}, `${solution.id} `, element("small", {}, `${solution.language}, ${solution.role}`)),
    numberCell(millis(solution.baseline)),
    numberCell(millis(solution.control)),
    ran.map((test) => slotCell(solution, solution.slots?.find((slot) => slot.test === test.id))),
  );
  const headers = element("tr", {},
    element("th", {}, "Solution"),
    header("Baseline", "official tests"),
    header("Random", "full size"),
    ran.map((test) => header(test.id, test.facts[0].replaceAll("+", " + "))),
  );
  return element("div", { className: "wide" },
    element("p", {}, "Median CPU time, and its ratio to the baseline. ", Object.entries(MARKS).map((mark) => tag(...mark))),
    element("table", {}, element("thead", {}, headers), element("tbody", {}, solutions.map(row))),
  );
}

function generatorView(test) {
  return element("details", {},
    element("summary", {}, element("b", {}, test.id), " ", test.validity && tag(test.validity, test.validity), test.facts.join(" · ")),
    test.reason && element("p", {}, test.reason),
    element("pre", {}, test.source),
  );
}

function problemView(entry, detail) {
  return [
    element("header", {},
      element("h2", { id: "problem-name" }, entry.name || entry.id),
      element("button", { onclick: () => dialog.close() }, "Close"),
    ),
    element("p", {}, detail.facts.join(" · ")),
    entry.loss && element("p", { className: "notice" }, `Lost at “${steps[entry.passed]}”: ${entry.loss}`),
    element("div", { className: "columns halves" },
      element("div", {}, titled("Statement", element("pre", { className: "statement" }, detail.statement))),
      element("div", {},
        titled("What was parsed", detail.spec && element("pre", {}, detail.spec)),
        titled("Boundaries", bullets(detail.boundaries)),
        titled("Scenarios", bullets(detail.matches)),
        titled("Failures", bullets(detail.failures)),
      ),
    ),
    titled("Generators", detail.tests && element("div", {}, detail.tests.map(generatorView))),
    titled("Solutions, and the tests that broke them", detail.solutions && solutionsTable(detail)),
  ];
}

async function showProblem(id) {
  const position = entries.findIndex((entry) => entry.id === id);
  if (!entries[position]?.opens) return dialog.close();
  dialog.replaceChildren(element("div", {}, ...problemView(entries[position], await readDetail(position))));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

// The address holds the open problem or the filter, so that either can be linked to.

const addressed = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

// Once the address is cleared, the same link works again.
const clearAddress = () => history.replaceState(null, "", "#");

function followAddress() {
  const wanted = addressed();
  if (wanted.has("problem")) return showProblem(wanted.get("problem"));
  dialog.close();
  if (wanted.toString() === "") return;
  if (wanted.toString() !== view.filter.toString()) {
    view.filter = wanted;
    byId("search").value = "";
    showList();
  }
  byId("problems").scrollIntoView();
}

for (const table of document.querySelectorAll("table.sortable")) {
  makeSortable(table, (header, direction) => sortRows(table.tBodies[0], header.cellIndex, direction));
}
makeSortable(byId("list"), (header, direction) => {
  Object.assign(view, { key: header.dataset.key, direction });
  showList();
});
byId("search").oninput = () => showList();
byId("previous").onclick = () => showList(view.page - 1);
byId("next").onclick = () => showList(view.page + 1);
byId("filter").onclick = () => {
  view.filter = new URLSearchParams();
  clearAddress();
  showList();
};
dialog.onclick = (event) => {
  const box = dialog.getBoundingClientRect();
  const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
  if (event.target === dialog && outside) dialog.close();
};
dialog.onclose = () => {
  if (!dialog.open && addressed().has("problem")) clearAddress();
};
window.onhashchange = followAddress;
showList();
followAddress();
