// The view of how long each command took on the device.

function durationText(nanoseconds) {
  const [unit, size] = [
    ["s", 1e9],
    ["ms", 1e6],
    ["µs", 1e3],
  ].find(([, least]) => nanoseconds >= least) ?? ["ns", 1];
  return `${Number((nanoseconds / size).toPrecision(3))} ${unit}`;
}

function timeRow(command, nanoseconds, longest) {
  const kind = command.bytes > 0 ? "transfer" : "kernel";
  const rate = command.bytes > 0 && nanoseconds > 0 && command.bytes / nanoseconds;
  return html(
    "tr",
    {},
    html("td", {}, command.label),
    html("td.number", {}, command.line > 0 ? `${command.line}` : ""),
    html("td.number", {}, durationText(nanoseconds)),
    html("td.number", {}, rate ? `${Number(rate.toPrecision(2))} GB/s` : ""),
    html("td.bar", {}, html(`div.${kind}`, { style: `width: ${(100 * nanoseconds) / longest}%` })),
  );
}

function timesView(data, record) {
  const order = new Order(record);
  const timed = record.times.filter(({ id }) => order.byId.has(id)).sort((a, b) => a.id - b.id);
  if (timed.length === 0) return null;
  const longest = Math.max(1, ...timed.map(({ nanoseconds }) => nanoseconds));
  const total = timed.reduce((sum, { nanoseconds }) => sum + nanoseconds, 0);
  const heads = ["Command", "Line", "Time", "Speed", ""].map((text) => html("th", {}, text));
  const draw = (panel) =>
    refill(
      panel,
      note(
        `The device has measured these times, which add up to ${durationText(total)}. `,
        "They are those of your own kernels, not of the traced copies. ",
        "A kernel's first launch may include some of its compilation.",
      ),
      html(
        "table.times",
        {},
        html("tr", {}, heads),
        timed.map(({ id, nanoseconds }) => timeRow(order.byId.get(id), nanoseconds, longest)),
      ),
    );
  return { title: "Times", fit: FIT.ownHost, draw };
}

VIEWS.push(timesView);
