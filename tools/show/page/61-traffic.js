// The view "Memory traffic": what a launch would cost on a GPU, in all and line by line.

function costOf({ memory, totals }) {
  return memory === "local" ? totals.turns : totals.sectors;
}

function excessOf(site) {
  const { taken, fewest } = costOf(site);
  return taken - fewest;
}

/** A bar that is `taken` long on a scale up to `most`, with what lies beyond `fewest` marked. */
function costBar({ taken, fewest }, most) {
  const part = (selector, length) =>
    length > 0 && html(selector, { style: `width: ${(100 * length) / most}%` });
  const needed = Math.min(taken, fewest);
  return html(
    "td.bar",
    {},
    html("div", {}, part("span", needed), part("span.excess", taken - needed)),
  );
}

function trafficTotals({ global, constant, local, sectors }) {
  const asked = ({ loaded, stored }) => ({ taken: loaded + stored, fewest: loaded + stored });
  const moved = { taken: sectors.taken * SECTOR_BYTES, fewest: sectors.fewest * SECTOR_BYTES };
  const rows = [
    ["Asked of global memory", asked(global)],
    ["Moved in sectors", moved],
    ["Asked of constant memory", asked(constant)],
    ["Asked of local memory", asked(local)],
  ].filter(([, bytes]) => bytes.taken > 0);
  const most = largest(rows.map(([, bytes]) => bytes.taken));
  const row = ([title, bytes]) =>
    html(
      "tr",
      {},
      html("th", {}, title),
      costBar(bytes, most),
      html("td.amount", {}, `${bytes.taken.toLocaleString("en")} bytes`),
    );
  return html("table.totals", {}, rows.map(row));
}

/** A site is the requests that one line makes of one array, in one direction. */
class TrafficView {
  /** `blamed` is the index of the site that a missed budget names, if there is one. */
  constructor({ totals, sites }, source, blamed) {
    this.source = source;
    const linesOf = ({ array }) =>
      sites.filter((site) => site.array === array).map(({ line }) => line);
    this.sites = sites.map((site) => ({
      ...site,
      name: site.name || declaredName(source, site.memory, linesOf(site)),
    }));
    this.blamed = this.sites[blamed];
    this.buttons = new Map();
    this.detail = html("div", { "aria-live": "polite" });
    const heads = ["Line", "Access", "Requests", "Cost", ""].map((head) => html("th", {}, head));
    this.element = html(
      "div.traffic",
      {},
      note(
        "Counted for a GPU with warps of 32 lanes, sectors of 32 bytes, 32 banks and no cache. " +
          "The glossary explains them. Stripes are what a better order of the accesses could save. " +
          "They affect your score only where the task sets a budget.",
      ),
      trafficTotals(totals),
      html(
        "table.sites",
        {},
        html("thead", {}, html("tr", {}, heads)),
        html(
          "tbody",
          {},
          this.sites.map((site) => this.row(site)),
        ),
      ),
      this.detail,
      source.listing(),
    );
    const [dearest] = [...this.sites].sort((a, b) => excessOf(b) - excessOf(a));
    this.choose(this.blamed ?? dearest);
  }

  row(site) {
    const cost = costOf(site);
    const unit = site.memory === "local" ? "turn" : "sector";
    const peers = this.sites.filter(({ memory }) => memory === site.memory);
    const deed = `${VERBS[OPERATIONS[site.operation]]} ${site.name}`;
    this.buttons.set(site, html("button", { onclick: () => this.choose(site) }, deed));
    return html(
      "tr",
      {},
      html("td", {}, site.line > 0 ? `${site.line}` : "copy"),
      html("td", {}, this.buttons.get(site)),
      html("td", {}, `${site.totals.requests}`),
      costBar(cost, largest(peers.map((peer) => costOf(peer).taken))),
      html("td.amount", {}, cost.taken > 0 ? costText(cost, unit) : "cached"),
    );
  }

  /** Without an index, shows the site's worst request. */
  choose(site, index = site.requests.findIndex(({ number }) => number === site.worst)) {
    Object.assign(this, { site, index });
    for (const [each, button] of this.buttons) button.setAttribute("aria-pressed", each === site);
    const names = site.requests.map(({ number, by }) => {
      const worst = number === site.worst && excessOf(site) > 0 ? " (the worst)" : "";
      return `${number + 1} of ${site.totals.requests}, by ${by}${worst}`;
    });
    const picture = html("div", {}, requestPicture(site, site.requests[index]));
    const pick = (i) => {
      this.index = i;
      refill(picture, requestPicture(site, site.requests[i]));
    };
    refill(
      this.detail,
      this.source.quote(site.line),
      names.length > 1 && dropDown("Request (← →)", names, index, pick),
      picture,
    );
    this.source.mark(
      new Map([
        [site.line, "chosen"],
        [this.blamed?.line, "fault"],
      ]),
    );
  }

  step({ key }) {
    const index = this.index + (key.endsWith("Left") ? -1 : 1);
    if (index in this.site.requests) this.choose(this.site, index);
  }
}

/** For a missed budget of reads. Sectors and banks say nothing about that, so they are left out. */
function rereadsPicture({ line, arrays }, source) {
  const most = largest(arrays.map(({ reads }) => reads));
  const timesOf = (array) =>
    array.fewest === array.most
      ? countOf(array.most, "time")
      : `${array.fewest} to ${array.most} times`;
  const row = (array) =>
    html(
      "tr",
      {},
      html("th", {}, array.name),
      costBar({ taken: array.reads, fewest: array.elements }, most),
      html(
        "td.amount",
        {},
        `${countOf(array.reads, "read")} of ${countOf(array.elements, "element")}, ` +
          `each ${timesOf(array)}`,
      ),
    );
  const element = html(
    "div.traffic",
    {},
    html("h3", {}, "How often one group reads each element"),
    html("table.totals", {}, arrays.map(row)),
    note(
      "Stripes are reads of an element that the group has read already. The budget counts each " +
        "of them, in whatever order they come. Load each element into local memory once, and let " +
        "the work-items take it from there.",
    ),
    source.listing(),
  );
  source.mark(new Map([[line, "fault"]]));
  return element;
}

function trafficView(data, record) {
  const launches = record.launches.filter((launch) => launch.traffic);
  if (launches.length === 0) return null;
  // A budget matters only once the results are right.
  const overBudget = record.finding && data.verdict.findings[0]?.kind === "over_budget";
  const costly = overBudget ? record.costly?.[0] : undefined;
  const rereads = overBudget ? record.rereads?.[0] : undefined;
  const blamed = launches.indexOf(record.launches[(costly ?? rereads)?.launch]);
  const own = launches.findIndex((launch) => launch.file);

  let shown = null;
  const draw = (panel) => {
    const body = html("div");
    const choose = (index) => {
      const launch = launches[index];
      const source = new Source(data.files, launch.file);
      const site = index === blamed ? costly?.site : undefined;
      const showsRereads = index === blamed && !costly;
      shown = showsRereads ? null : new TrafficView(launch.traffic, source, site);
      refill(body, launchFacts(launch), shown?.element ?? rereadsPicture(rereads, source));
    };
    const first = Math.max(blamed >= 0 ? blamed : own, 0);
    refill(panel, launchPicker(launches, first, choose), body);
    choose(first);
  };
  return {
    title: "Memory traffic",
    fit: blamed >= 0 ? FIT.firstCause : FIT.aside,
    draw,
    onKey: (event) => shown?.step(event),
  };
}
