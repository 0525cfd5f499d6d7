// Puts the page together.
// A view is null, or has a title, a fit, draw(panel), and maybe onKey(event).

// How well a view shows what matters in a case. The page opens on the best.
const FIT = {
  aside: 0,
  result: 1,
  ownHost: 2,
  ownKernel: 3,
  effect: 4,
  call: 5,
  cause: 6,
  firstCause: 7,
  reward: 8,
};

// Each takes the page's data and the record of a case, and gives a view.
const VIEWS = [resultView, playgroundView, commandsView, trafficView, filmView];

function caseName({ name, check = "", finding }) {
  const words = check.replace(/(?<=.)[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return `${finding ? "✗" : "✓"} ${name || words}`;
}

function showCases(data, main) {
  const tabs = html("div.tabs");
  const remarks = html("div");
  const panel = html("div.panel");
  const output = html("div");
  let shown = null;
  let chosenTitle = null;
  const show = (view) => {
    shown = view;
    view ? view.draw(panel) : refill(panel, nothingToDraw(data));
  };
  const showCase = (index) => {
    const record = data.records[index];
    const makers = [touchesView, ...VIEWS];
    // The exercise's own ID_view.js defines this one.
    if (data.viewRecord) makers.push(exerciseView);
    const [touches, ...others] = makers.map((make) => make(data, record));
    const views = [touches, ...others].filter(Boolean);
    const best =
      views.find((view) => view.title === chosenTitle) ??
      [...views].sort((a, b) => b.fit - a.fit)[0];
    const choose = (i) => {
      chosenTitle = views[i].title;
      show(views[i]);
    };
    refill(
      tabs,
      buttonRow(
        views.map((view) => view.title),
        views.indexOf(best),
        choose,
      ),
    );
    // The head already speaks of the first case.
    const news = record.finding && (index > 0 || data.verdict.findings.length === 0);
    refill(
      remarks,
      news && warning("case", "In this case:", record.finding.split("\n")[0]),
      !touches &&
        record.launches.length > 0 &&
        note("“Who touched what” is not shown: this case is too large, or its kernel cannot be traced."),
    );
    refill(output, printed(record.output));
    show(best);
  };
  const cases =
    data.records.length > 1
      ? dropDown("Case", data.records.map(caseName), 0, showCase)
      : note(caseName(data.records[0]));
  main.append(html("nav", {}, tabs, cases), remarks, panel, output);
  showCase(0);

  document.addEventListener("keydown", (event) => {
    const onControl = event.target.closest?.("select, input");
    if (!onControl && /Left|Right/.test(event.key)) shown?.onKey?.(event);
  });
  // Canvases keep neither their colours nor their room by themselves.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(shown));
  let width = window.innerWidth;
  window.addEventListener("resize", () => {
    if (width !== window.innerWidth) show(shown);
    width = window.innerWidth;
  });
}

function nothingToDraw({ verdict, files }) {
  const [finding] = verdict.findings;
  const listings = Object.keys(files).map((name) => {
    const source = new Source(files, name);
    const listing = source.listing();
    if (finding?.file === name) source.mark(new Map([[finding.line, "fault"]]));
    return listing;
  });
  const why =
    finding?.kind === "build_error" ? "until your code builds" : "since nothing was recorded";
  return [note(`There is nothing to draw ${why}.`), listings];
}

/** With what page_file.hpp lets a page leave out. */
function pageData() {
  const given = JSON.parse(document.getElementById("data").textContent);
  const verdict = { checks: [], findings: [], notes: [], ...given.verdict };
  return { files: {}, records: [], ...given, verdict };
}

function showPage() {
  const data = pageData();
  const { verdict } = data;
  const [finding] = verdict.findings;
  document.title = `${data.title} · OpenCL Workbook`;
  const main = html(
    "main",
    {},
    pageTitle(data),
    finding && findingBox(finding, data.files),
    verdict.notes.map((text) => note(text)),
    data.records.length === 0 && [nothingToDraw(data), printed(verdict.output)],
  );
  document.body.append(main);
  if (data.records.length > 0) showCases(data, main);
}
