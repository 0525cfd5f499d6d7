// The view of the host's code: what it was given, its calls and commands, and what it returned.

const MOST_FAULTS_TOLD = 3;
const ABOUT_REFERENCES = ["leak", "extra_release", "use_after_release"];

function valueList(title, values) {
  if (values.length === 0) return null;
  // A value of several lines comes indented for the terminal.
  const tidy = (text) => text.replace(/^\n/, "").replace(/^ {4}/gm, "");
  const rows = values.map(({ name, text }) => [html("dt", {}, name), html("dd", {}, tidy(text))]);
  return html("section.values", {}, html("h3", {}, title), html("dl", {}, rows));
}

function edgeWarning({ from, to, kind }) {
  const named = ({ label, line }) => `“${label}”${line > 0 ? ` (line ${line})` : ""}`;
  return kind === "missing"
    ? warning(kind, "A missing wait:", `nothing makes ${named(to)} wait for ${named(from)}.`)
    : warning(kind, "A needless wait:", `${named(to)} has to wait for ${named(from)}.`);
}

function commandsView(data, record) {
  const hostFile = data.hostFile ?? Object.keys(data.files).find((name) => name.endsWith(".cpp"));
  const { calls, given, returned } = record;
  const finding = record.finding && data.verdict.findings[0];
  const blamed = hostFile && finding?.file === hostFile;
  if (!blamed && (!hostFile || calls.length + given.length + returned.length === 0)) return null;
  const source = new Source(data.files, hostFile);
  const order = new Order(record);
  const hasCommands = order.commands.length > 0;
  const faultLines = [
    ...calls.filter((call) => call.error && record.finding).map((call) => call.line),
    ...order.faults.map(({ to }) => to.line),
    blamed && finding.line,
  ].map((line) => [line, "fault"]);

  const point = (chosen, line = chosen.line) => {
    for (const command of order.commands) {
      for (const box of command.boxes) box.classList.toggle("chosen", command === chosen);
    }
    source.mark(new Map([[line, "chosen"], ...faultLines]));
  };
  const draw = (panel) => {
    for (const command of order.commands) command.boxes = [];
    const pictures = html("div");
    const aside = html("aside.story");
    refill(panel, html("div.columns.host", {}, pictures, aside));
    refill(
      pictures,
      order.faults.slice(0, MOST_FAULTS_TOLD).map(edgeWarning),
      valueList("Given", given),
      hasCommands && commandGraph(order, pictures.clientWidth, point),
      hasCommands && commandTimeline(order, pictures.clientWidth, point),
      valueList("Returned", returned),
      source.listing(),
    );
    refill(aside, callList(record, order, source, point, ABOUT_REFERENCES.includes(finding?.kind)));
    source.mark(new Map(faultLines));
  };
  // Any finding on host code that is not about the values is about the calls.
  const explains = blamed && finding.kind !== "wrong_value";
  return {
    title: hasCommands ? "The commands" : "The calls",
    fit: order.faults.length > 0 ? FIT.firstCause : explains ? FIT.call : FIT.ownHost,
    draw,
  };
}
