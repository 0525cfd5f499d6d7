// The head of the page: the title, the status, and the finding with the student's line.

const STATUSES = {
  passed: "✓ passed",
  failed: "✗ failed",
  not_started: "○ not started",
  skipped: "– skipped",
};

function pageTitle({ title, verdict }) {
  const passed = verdict.checks.filter((check) => check.passed).length;
  return html(
    "header",
    {},
    html("h1", {}, title),
    verdict.id && html("code", {}, verdict.id),
    verdict.status && html(`span.status.${verdict.status}`, {}, STATUSES[verdict.status]),
    verdict.checks.length > 0 &&
      html("span.note", {}, `${passed} of ${countOf(verdict.checks.length, "check")}`),
  );
}

function findingBox({ message, file, line, input }, files) {
  const [first, ...rest] = message.split("\n");
  // Indented lines are tables or code, and the others prose.
  const lines = rest.map((text) => html(/^\s/.test(text) ? "pre" : "p", {}, text));
  const place = [file && (line > 0 ? `${file}, line ${line}` : file), input];
  return html(
    "section.finding",
    {},
    html("h2", {}, first),
    lines,
    new Source(files, file).quote(line),
    note(place.filter(Boolean).join(" · ")),
  );
}

function printed(output) {
  return (
    output &&
    html("section.printed", {}, html("h3", {}, "What your code printed"), html("pre", {}, output))
  );
}
