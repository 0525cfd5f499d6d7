// One traced launch: its work-items, their accesses, and which of those are faults.

const OPERATIONS = ["read", "write", "atomic"];
const WHOLE_GROUP = -1;
// So many fields of an access say who made it and where. Its values may follow.
const PLACE_FIELDS = 9;

/** Of the cells of a faulty access, the one to speak of. */
function faultyCell({ array, cells, rival }) {
  return cells.find((cell) => !array.has(cell) || rival?.cells.includes(cell)) ?? cells[0];
}

class Trace {
  constructor(launch, results) {
    const { arrays, items, accesses, races, whole } = launch.trace;
    this.launch = launch;
    this.whole = whole;
    this.arrays = arrays.map((array) => new KernelArray(array, launch, results));
    this.readItems(items);
    this.accesses = [];
    const keyOf = (row) => row.slice(0, PLACE_FIELDS).join();
    const known = new Map(accesses.map((row) => [keyOf(row), this.addAccess(row)]));
    this.races = races.map((pair) =>
      pair.map((row) => known.get(keyOf(row)) ?? this.addAccess(row)),
    );
    for (const [first, second] of this.races) {
      first.rival ??= second;
      second.rival ??= first;
      first.fault ??= "race";
      second.fault ??= "race";
    }
    for (const array of this.arrays) this.findUnsetReads(array);
    this.phases = largest(this.accesses.map((access) => access.barriers)) + 1;
  }

  readItems(rows) {
    const { global, offset, local } = this.launch;
    const cut = (id) => id.slice(0, global.length);
    this.items = rows.map(([globalId, localId, groupId]) => ({
      id: cut(globalId),
      localId: cut(localId),
      groupId: cut(groupId),
      cell: global.reduceRight((at, side, axis) => at * side + globalId[axis] - offset[axis], 0),
      accesses: [],
    }));
    // Groups are numbered in the order in which they ran.
    this.groups = [...groupBy(this.items, (item) => item.groupId.join()).values()];
    this.groups.forEach((items, group) => items.forEach((item) => (item.group = group)));
    this.groupSize =
      local ?? global.map((_, axis) => largest(this.items.map((item) => item.localId[axis])) + 1);
    this.itemAt = new Map(this.items.map((item) => [item.cell, item]));
  }

  addAccess([item, group, index, operation, first, count, barriers, line, missed, at, size, values]) {
    const array = this.arrays[index];
    const [begin, last] = [first, first + count - 1].map((i) =>
      Math.floor(i / array.piecesPerCell),
    );
    const access = {
      item: item === WHOLE_GROUP ? null : this.items[item],
      group,
      array,
      operation: OPERATIONS[operation],
      cells: range(last - begin + 1, begin),
      barriers,
      line,
      missed: Boolean(missed),
      number: this.accesses.length,
      // It covers `size` of the array's values, from place `at`. A long copy has only the first.
      at,
      size,
      values,
      fault: array.has(begin) && array.has(last) ? null : "stray",
    };
    for (const owner of access.item ? [access.item] : this.groups[group])
      owner.accesses.push(access);
    array.accesses.push(access);
    this.accesses.push(access);
    return access;
  }

  // Where there are races, the write may just have come late.
  findUnsetReads(array) {
    if (!array.local || !this.whole || this.races.length > 0) return;
    const written = new Set();
    for (const access of array.accesses) {
      const keys = access.cells.map((cell) => `${access.group} ${cell}`);
      if (access.operation !== "read") keys.forEach((key) => written.add(key));
      else if (keys.every((key) => !written.has(key))) access.fault ??= "unset";
    }
  }

  /** Those of a local array are one group's. */
  accessesTo(array, cell, group) {
    return array.accesses.filter(
      (access) => access.cells.includes(cell) && (!array.local || access.group === group),
    );
  }

  /** The access to blame, if any: a fault, or else the write of the first wrong value. */
  culprit(finding) {
    const withFault = (kind) => this.accesses.filter((access) => access.fault === kind);
    const named = ({ item }) => item && finding?.includes(`work-item ${idText(item.id)} `);
    const strays = withFault("stray");
    const fault = strays.find(named) ?? strays[0] ?? this.races[0]?.[0] ?? withFault("unset")[0];
    if (fault) return fault;
    const array = this.arrays.find(({ wrong }) => wrong.size > 0);
    const [cell] = array?.wrong ?? [];
    return array && this.accessesTo(array, cell).findLast(({ operation }) => operation !== "read");
  }

  /** The middle one of the busiest, since those at an edge are special cases. */
  typicalItem() {
    const most = largest(this.items.map((item) => item.accesses.length));
    const busiest = this.items.filter((item) => item.accesses.length === most);
    return busiest[Math.floor(busiest.length / 2)];
  }
}
