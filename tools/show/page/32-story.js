// Tells in words what one work-item did, or what was done to one cell.

const MOST_CHIPS = 16;
const MOST_PHASES_TOLD = 12;
const VERBS = { read: "reads", write: "writes", atomic: "updates atomically" };
const PASSIVES = { read: "read by", write: "written by", atomic: "updated atomically by" };

function verbFor({ operation, missed }) {
  return missed ? "fails to swap" : VERBS[operation];
}

function passiveFor({ operation, missed }) {
  return missed ? "a failed swap by" : PASSIVES[operation];
}

function who({ item }) {
  return item ? `work-item ${idText(item.id)}` : "the group's asynchronous copy";
}

function deed(access) {
  const line = access.line > 0 ? ` on line ${access.line}` : "";
  return `${who(access)} ${VERBS[access.operation]} it${line}`;
}

function phaseName(barriers) {
  return barriers === 0 ? "Before barrier 1" : `After barrier ${barriers}`;
}

function warning(kind, title, ...text) {
  return html(`div.warning.${kind}`, {}, html("b", {}, title), " ", text);
}

/** Whether the work-item of `access` both reads and writes that cell. */
function readsAndWrites({ item, array, cells }) {
  const does = (operation) =>
    item?.accesses.some(
      (own) => own.operation === operation && own.array === array && own.cells[0] === cells[0],
    );
  return does("read") && does("write");
}

function raceReason(access, rival) {
  const { group, barriers, operation } = access;
  if (access.array.local && barriers !== rival.barriers)
    return "The barrier between them does not fence local memory.";
  if (operation === "atomic" || rival.operation === "atomic")
    return "An atomic function is safe only against other atomic functions.";
  if (readsAndWrites(access) && readsAndWrites(rival))
    return "Each reads it and writes it back, so one can overwrite the other's update.";
  if (operation === "write" && rival.operation === "write") return "The value that is written last remains.";
  if (group !== rival.group) return "They are in different groups, which may run in any order.";
  if (barriers === rival.barriers) return "No barrier lies between them, so either may come first.";
  return "The barrier between them does not fence global memory.";
}

function faultWarning(access, source) {
  const { array, fault, rival } = access;
  const name = array.cellName(faultyCell(access));
  if (fault === "race") {
    const lines = [...new Set([access.line, rival.line])].map((line) => source.quote(line));
    const text = `${deed(access)}, and ${deed(rival)}. ${raceReason(access, rival)}`;
    return warning(fault, `A race on ${name}:`, text, lines);
  }
  if (fault === "unset") {
    const text = `${deed(access)}, before anyone in its group has written it.`;
    return warning(fault, `${name} is garbage:`, text);
  }
  const end = array.nowhere
    ? ""
    : ` The array runs from ${array.cellName(0)} to ${array.cellName(array.count - 1)}.`;
  return warning(
    fault,
    array.nowhere ? `At ${name}:` : `There is no ${name}:`,
    `${deed(access)}.${end}`,
  );
}

function wrongWarning(array, cell) {
  const [actual, expected] = [array.after, array.expected].map((all) => array.textAt(all, cell));
  return warning("wrong", `${array.cellName(cell)} is ${actual},`, `but should be ${expected}.`);
}

/** `entries` are [text, whether it is a fault]. Faults are never among those left out. */
function chips(entries) {
  const all = [...groupBy(entries, ([text]) => text)].map(([text, same]) => ({
    text,
    bad: same.some(([, fault]) => fault),
  }));
  const shown = all.length > MOST_CHIPS ? [...all].sort((a, b) => b.bad - a.bad) : all;
  return [
    shown
      .slice(0, MOST_CHIPS)
      .map(({ text, bad }) => html(`span.chip${bad ? ".bad" : ""}`, {}, text)),
    all.length > MOST_CHIPS && html("span.note", {}, `and ${all.length - MOST_CHIPS} more`),
  ];
}

/** Barrier by barrier, and line by line. `tell` words the accesses of one kind on one line. */
function byPhaseAndLine(accesses, trace, source, tell) {
  const kindOf = ({ operation, missed, array }) =>
    `${operation} ${missed} ${trace.arrays.indexOf(array)}`;
  const phases = [...groupBy(accesses, (access) => access.barriers)].sort(([a], [b]) => a - b);
  const told = phases.slice(0, MOST_PHASES_TOLD).map(([barriers, inPhase]) =>
    html(
      "div.phase",
      {},
      trace.phases > 1 && html("h4", {}, phaseName(barriers)),
      [...groupBy(inPhase, (access) => access.line)].map(([line, onLine]) => [
        source.quote(line),
        [...groupBy(onLine, kindOf).values()].map((same) =>
          html(`div.deed.${same[0].operation}`, {}, tell(same)),
        ),
      ]),
    ),
  );
  return [told, phases.length > told.length && note("Pick a later barrier above to see more.")];
}

/** What an access read or wrote in one cell. An atomic function has the value that it found. */
function accessValueText({ array, at, values, fault, operation }, cell) {
  if (fault === "unset") return " = garbage";
  const first = cell * array.lanes - at;
  const own = values?.slice(Math.max(first, 0), first + array.lanes) ?? [];
  if (own.length === 0) return "";
  return `${operation === "atomic" ? ", which was" : " ="} ${own.map(fullValue).join(" ")}`;
}

/** Words a work-item's accesses of one kind. */
function deedWords(accesses) {
  const cellChip = (access, cell) => {
    const { array, fault } = access;
    const bad = fault === "stray" ? !array.has(cell) : fault;
    return [array.cellName(cell) + accessValueText(access, cell), bad];
  };
  return [
    html("span.verb", {}, verbFor(accesses[0])),
    chips(accesses.flatMap((access) => access.cells.map((cell) => cellChip(access, cell)))),
  ];
}

function itemStory(item, accesses, fault, trace, source) {
  const wrongCell = ({ array, cells }) => cells.find((cell) => array.wrong.has(cell));
  const wrong = accesses.find((a) => a.operation !== "read" && wrongCell(a) !== undefined);
  const idle = trace.whole ? "It touches no memory here." : "None of its accesses was kept.";
  return [
    html("h3", {}, `Work-item ${idText(item.id)}`),
    note(`local id ${idText(item.localId)} in group ${idText(item.groupId)}`),
    fault ? faultWarning(fault, source) : wrong && wrongWarning(wrong.array, wrongCell(wrong)),
    accesses.length === 0 && html("p", {}, idle),
    byPhaseAndLine(accesses, trace, source, deedWords),
  ];
}

/** `values` are those that the array's board shows. */
function cellStory({ array, cell, group }, values, accesses, fault, trace, source) {
  const [before, after] = [array.before, values].map((all) => array.textAt(all, cell));
  const facts = [
    array.shape.length > 1 && array.has(cell) && placeText(placeIn(array.shape, cell)),
    array.local && `in group ${idText(trace.groups[group][0].groupId)}`,
    after && (before && before !== after ? `was ${before}, now holds ${after}` : `holds ${after}`),
  ];
  const untouched = trace.whole ? "No work-item touches it here." : "No access to it was kept.";
  return [
    html("h3", {}, array.cellName(cell)),
    note(facts.filter(Boolean).join("; ")),
    fault ? faultWarning(fault, source) : array.wrong.has(cell) && wrongWarning(array, cell),
    accesses.length === 0 && html("p", {}, untouched),
    byPhaseAndLine(accesses, trace, source, (same) => [
      html("span.verb", {}, passiveFor(same[0])),
      chips(same.map((access) => [who(access), access.fault])),
    ]),
  ];
}
