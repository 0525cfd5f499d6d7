// What an array holds at some moment, worked out from the values of its accesses.
// A value is null where nothing has been written, and undefined where it is not known.

const MOST_CELLS_IN_HISTORY = 64;
const MOST_ROWS_IN_HISTORY = 16;

/** The places in the array's list of values that an access covers. */
function placesOf({ array, cells, at, values, size }) {
  if (values) return range(size, at);
  return cells
    .filter((cell) => array.has(cell))
    .flatMap((cell) => range(array.lanes, cell * array.lanes));
}

/**
 * The array's values after the accesses up to the last that `isPast` accepts. A local array is that
 * of one group. The trace has the value that an atomic function found, so the one that it left is
 * known only from the next access, or from the end of the launch.
 */
function valuesAfter(array, group, isPast) {
  const count = array.count * array.lanes;
  const values = array.before ? [...array.before] : Array(count).fill(array.local ? null : undefined);
  const leftByAtomic = new Set();
  for (const access of array.accesses) {
    if (array.local && access.group !== group) continue;
    const past = isPast(access);
    if (!past && leftByAtomic.size === 0) break;
    placesOf(access).forEach((place, i) => {
      const value = access.values?.[i];
      if (leftByAtomic.delete(place) && access.operation !== "write") values[place] = value;
      if (!past || access.operation === "read") return;
      values[place] = access.operation === "write" ? value : undefined;
      if (access.operation === "atomic") leftByAtomic.add(place);
    });
  }
  for (const place of leftByAtomic) values[place] = array.after?.[place];
  return values;
}

/** A small local array as a table, with a row for each phase in which its group writes to it. */
function historyTable(array, group, chosenPhase) {
  const writes = array.accesses.filter((one) => one.group === group && one.operation !== "read");
  const phases = [...groupBy(writes, (write) => write.barriers)];
  if (phases.length < 2 || array.count > MOST_CELLS_IN_HISTORY) return null;
  const cells = range(array.count);
  const rows = phases.slice(0, MOST_ROWS_IN_HISTORY).map(([phase, inPhase]) => {
    const values = valuesAfter(array, group, ({ barriers }) => barriers <= phase);
    const written = new Set(inPhase.flatMap((write) => write.cells));
    const entry = (cell) =>
      html(written.has(cell) ? "td.written" : "td", {}, array.textAt(values, cell, shortValue));
    return html(
      phase === chosenPhase ? "tr.chosen" : "tr",
      {},
      html("th", {}, phaseName(phase)),
      cells.map(entry),
    );
  });
  const head = html("tr", {}, html("th"), cells.map((cell) => html("th", {}, `${cell}`)));
  return html(
    "section.history",
    {},
    html("h3", {}, `${array.name}, barrier by barrier`),
    note("Each row shows the values when the group reaches its next barrier. New values are bold."),
    html("div.scroller", {}, html("table", {}, head, rows)),
    phases.length > rows.length && note("Pick a later barrier above to see more."),
  );
}
