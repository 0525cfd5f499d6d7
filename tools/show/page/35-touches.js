// The view "Who touched what", of one launch at a time.

/** What the column at the side takes from a panel, with its gap. */
function storyWidth(panel) {
  const style = getComputedStyle(panel);
  return (
    parseFloat(style.getPropertyValue("--story")) + parseFloat(style.getPropertyValue("--gap"))
  );
}

function launchFacts(launch) {
  const facts = [
    html("code", {}, launch.kernel),
    scalarsText(launch),
    !launch.file && "a kernel of the checks",
  ];
  return html(
    "p.facts",
    {},
    facts.filter(Boolean).map((fact) => html("span", {}, fact)),
  );
}

function launchPicker(launches, chosen, choose) {
  const names = launches.map((launch, i) => `${i + 1}. ${launch.kernel}`);
  return picker("Launch", names, chosen, choose);
}

function touchesView(data, record) {
  const launches = record.launches.filter((launch) => launch.trace?.items.length > 0);
  if (launches.length === 0) return null;
  const sources = launches.map((launch) => new Source(data.files, launch.file));
  const traces = launches.map((launch) => new Trace(launch, record.results));
  const culprits = traces.map((trace) => trace.culprit(record.finding));
  const faulty = culprits.findIndex((culprit) => culprit?.fault);
  const blamed = faulty >= 0 ? faulty : culprits.findLastIndex(Boolean);
  const own = launches.findIndex((launch) => launch.file);

  let shown = null;
  const draw = (panel) => {
    const body = html("div");
    const choose = (index) => {
      const room = panel.clientWidth - storyWidth(panel);
      shown = new LaunchView(traces[index], sources[index], record.finding, room);
      refill(body, launchFacts(launches[index]), shown.element);
      shown.show();
    };
    const first = Math.max(blamed >= 0 ? blamed : own, 0);
    refill(panel, launchPicker(launches, first, choose), body);
    choose(first);
  };
  const explains = faulty >= 0 || (blamed >= 0 && launches[blamed].file);
  return {
    title: "Who touched what",
    fit: explains ? FIT.cause : own >= 0 ? FIT.ownKernel : FIT.aside,
    draw,
    onKey: (event) => shown.onKey(event),
  };
}
