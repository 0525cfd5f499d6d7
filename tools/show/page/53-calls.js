// The host's calls, under the lines that made them.

// opencl.hpp makes these by the dozen, whenever a handle is copied.
const BOOKKEEPING = /^cl(Retain|Release)/;

function runsOf(things, keyOf) {
  const runs = [];
  for (const thing of things) {
    if (runs.length > 0 && keyOf(runs.at(-1)[0]) === keyOf(thing)) runs.at(-1).push(thing);
    else runs.push([thing]);
  }
  return runs;
}

function enqueuedBy({ commands: [begin, end] }, order) {
  return order.withIds(range(end - begin, begin));
}

function callRow(calls, order, point) {
  const [call] = calls;
  const labels = (commands) => commands.map((command) => command.label).join(", ");
  const [made, seen] = [enqueuedBy(call, order), order.withIds(call.saw)];
  const row = html(
    `div.call${call.error && ".failed"}`,
    { onpointerenter: () => point(made[0], call.line) },
    html("code", {}, call.name),
    calls.length > 1 && html("span.note", {}, `${calls.length} times`),
    call.error && html("span.chip.bad", {}, call.error),
    made.length > 0 && html("span.chip", {}, labels(made)),
    seen.length > 0 && html("span.note", {}, `sees the end of ${labels(seen)}`),
  );
  for (const command of made) command.boxes.push(row);
  return row;
}

function callList(record, order, source, point, withBookkeeping) {
  const list = html("div.calls");
  const isBookkeeping = (call) => BOOKKEEPING.test(call.name) && !call.error;
  const fill = (all) => {
    const calls = record.calls.filter((call) => all || !isBookkeeping(call));
    const likeness = ({ name, error, commands, saw }) => [name, error, commands, saw].join();
    refill(
      list,
      runsOf(calls, (call) => call.line).map((onLine) => [
        source.quote(onLine[0].line),
        runsOf(onLine, likeness).map((same) => callRow(same, order, point)),
      ]),
    );
  };
  fill(withBookkeeping);
  const toggle = html("input", { type: "checkbox", onchange: () => fill(toggle.checked) });
  toggle.checked = withBookkeeping;
  return [
    html("h3", {}, "Your calls"),
    record.calls.length === 0 && note("No OpenCL call was recorded."),
    record.calls.some(isBookkeeping) && html("label.note", {}, toggle, " with retains and releases"),
    list,
  ];
}
