// One launch: its NDRange beside its arrays, and the story of whatever is pointed at.

const EVERY_PHASE = -1;
const NARROW_SCREEN = "(max-width: 700px)"; // As in the style sheets.
const SCROLLED_ROOM = 900;

function addTouch(look, { operation }) {
  look.read ||= operation !== "write";
  look.write ||= operation !== "read";
}

/** A selection is {item, group} or {array, cell, group}. */
class LaunchView {
  constructor(trace, source, finding, room) {
    Object.assign(this, { trace, source, room, phase: EVERY_PHASE, pointed: null, step: null });
    this.culprit = trace.culprit(finding);
    const item =
      this.culprit?.item ?? trace.groups[this.culprit?.group]?.[0] ?? trace.typicalItem();
    this.pinned = { item, group: item.group };
    this.range = this.rangeBoard();
    const drawn = trace.arrays.filter((array) => !array.nowhere);
    this.boards = new Map(drawn.map((array) => [array, this.arrayBoard(array)]));
    this.story = html("div", { "aria-live": "polite" });
    this.stepper = new Stepper(source, (step) => {
      this.change({ step });
      this.stepper.reveal();
    });
    this.histories = html("div");
    this.wires = svg("svg", { class: "wires" });
    const boards = [this.range, ...this.boards.values()].map((board) => board.element);
    this.stage = html("div.boards", {}, boards, this.wires);
    const phases = ["All", ...range(trace.phases).map(phaseName)];
    const choosePhase = (index) => this.change({ phase: index - 1, step: null });
    this.element = html(
      "div.columns.launch",
      {},
      html(
        "div",
        {},
        trace.phases > 1 && picker("Barriers", phases, 0, choosePhase),
        !trace.whole && note("This launch makes so many accesses that only the first are shown."),
        html("div.stage", {}, this.stage),
        this.legend(),
        note("Point at a work-item or a cell. Click to select it, and use the arrow keys to move."),
      ),
      html("aside.story", {}, this.stepper.controls, this.story),
      html("div", {}, this.histories, source.listing()),
    );
    new ResizeObserver(() => this.show()).observe(this.stage);
  }

  board(title, caption, plan, selectionAt) {
    // A row can be folded, but a grid keeps its values only if it may be scrolled.
    const isNarrow = plan.shape.length > 1 && matchMedia(NARROW_SCREEN).matches;
    return new Board({
      title,
      caption,
      plan: { ...plan, room: isNarrow ? SCROLLED_ROOM : this.room },
      point: (cell) => this.change({ pointed: cell === null ? null : selectionAt(cell) }),
      pin: (cell) =>
        this.change({ pinned: selectionAt(cell) ?? this.pinned, pointed: null, step: null }),
    });
  }

  rangeBoard() {
    const { launch, groupSize, items, itemAt } = this.trace;
    const caption = [
      `${shapeText(launch.global)} in groups of ${shapeText(groupSize)}`,
      !launch.local && "the driver's choice",
      launch.offset.some(Boolean) && `offset ${idText(launch.offset)}`,
    ];
    const plan = {
      shape: launch.global,
      block: groupSize,
      corner: launch.offset,
      numbered: true,
      letters: largest(items.map((item) => item.id.join().length)),
    };
    return this.board("Work-items", caption.filter(Boolean).join(", "), plan, (cell) => {
      const item = itemAt.get(cell);
      return item ? { item, group: item.group } : null;
    });
  }

  arrayBoard(array) {
    const strays = [this.culprit, ...array.accesses].filter((access) => access?.array === array);
    const outside = new Set(
      strays.flatMap(({ cells }) => cells).filter((cell) => !array.has(cell)),
    );
    const ofAccess = ({ values = [] }) => cellText(values, array.lanes, 0, shortValue).length;
    const letters = largest([
      ...[...outside].slice(0, 1).map((cell) => array.label(cell).length),
      longestText(array.count, (cell) => array.label(cell, array.after)),
      largest(array.accesses.map(ofAccess)),
    ]);
    const plan = { shape: array.shape, outside: [...outside], letters, numbered: !this.hasValues(array) };
    return this.board(array.name, "", plan, (cell) => ({ array, cell, group: this.pinned.group }));
  }

  hasValues(array) {
    return Boolean(array.after) || this.canReplay(array);
  }

  canReplay(array) {
    return this.trace.whole && array.accesses.some((access) => access.values);
  }

  /** The access that the steps have reached, if any. */
  stepped() {
    return this.step === null ? null : this.pinned.item.accesses[this.step];
  }

  /** Groups run one after another, so a barrier is a moment only for a group's local memory. */
  valuesOf(array, group) {
    const stepped = this.stepped();
    if (!this.canReplay(array) || !(array.local || stepped)) return array.after;
    const isPast = stepped
      ? ({ number }) => number <= stepped.number
      : ({ barriers }) => this.phase === EVERY_PHASE || barriers <= this.phase;
    return valuesAfter(array, group, isPast);
  }

  captionOf(array, group) {
    const size = array.bytesPerCell
      ? `${countOf(array.count * array.bytesPerCell, "byte")}`
      : sizeText(array.shape);
    const owner = array.local ? `, of group ${idText(this.trace.groups[group][0].groupId)}` : "";
    return `${array.space} ${array.type}`.trim() + `, ${size}${owner}`;
  }

  legend() {
    const { accesses, arrays, items } = this.trace;
    const has = (fault) => accesses.some((access) => access.fault === fault);
    return cellLegend([
      [{ read: true }, "read"],
      [{ write: true }, "written"],
      [{ near: "read" }, "read by its group"],
      [{ near: "write" }, "written by its group"],
      items.some((item) => item.accesses.length === 0) && [{ idle: true }, "touches nothing"],
      arrays.some(({ local, after }) => local || after?.includes(null)) && [
        { garbage: true, text: GARBAGE },
        "garbage: nothing was written",
      ],
      has("stray") && [{ outside: true }, "outside"],
      has("stray") && [{ fault: true }, "out of bounds"],
      has("race") && [{ fault: true }, "in a race"],
      has("unset") && [{ fault: true }, "read before it is written"],
      arrays.some(({ wrong }) => wrong.size > 0) && [{ wrong: true }, "wrong value"],
    ]);
  }

  change(state) {
    Object.assign(this, state);
    this.show();
  }

  inPhase(accesses) {
    const phase = this.stepped()?.barriers ?? this.phase;
    return accesses.filter(({ barriers }) => phase === EVERY_PHASE || barriers === phase);
  }

  show() {
    const { trace, source } = this;
    const selection = this.pointed ?? this.pinned;
    const { item, array, cell, group } = selection;
    const stepped = item === this.pinned.item && this.stepped();
    const own = stepped
      ? [stepped]
      : this.inPhase(item ? item.accesses : trace.accessesTo(array, cell, group));
    const fault =
      own.includes(this.culprit) && this.culprit.fault ? this.culprit : own.find((a) => a.fault);
    const rivals = fault?.fault === "race" ? [fault.rival] : [];
    this.paintRange(item ? rivals : own);
    this.range.frame(item?.cell);
    for (const [drawn, board] of this.boards) {
      this.paintArray(drawn, board, item ? own : [], selection);
      board.frame(drawn === array ? cell : null);
    }
    this.stepper.update(this.step, this.pinned.item?.accesses.length ?? 0);
    refill(
      this.story,
      stepped
        ? this.stepper.story(item, trace)
        : item
          ? itemStory(item, own, fault, trace, source)
          : cellStory(selection, this.valuesOf(array, group), own, fault, trace, source),
    );
    const replayed = trace.arrays.filter((each) => each.local && this.canReplay(each));
    const phase = this.stepped()?.barriers ?? this.phase;
    refill(
      this.histories,
      replayed.map((each) => historyTable(each, group, phase)),
    );
    const marks = own.map(({ line, operation }) => [line, operation === "read" ? "read" : "write"]);
    const faults = [...own, ...rivals].filter((access) => access.fault);
    source.mark(new Map([...marks, ...faults.map(({ line }) => [line, "fault"])]));
    refill(this.wires, fault && this.wiresOf(fault));
  }

  paintRange(marked) {
    const byItem = groupBy(marked, (access) => access.item);
    this.range.paint((cell) => {
      const item = this.trace.itemAt.get(cell);
      if (!item) return { idle: true };
      const accesses = this.inPhase(item.accesses);
      const look = {
        text: item.id.join(),
        idle: accesses.length === 0,
        fault: accesses.some((access) => access.fault),
      };
      for (const access of byItem.get(item) ?? []) addTouch(look, access);
      return look;
    });
  }

  paintArray(array, board, own, { item, group }) {
    const touched = new Map();
    const mine = new Set(own);
    for (const access of this.inPhase(array.accesses)) {
      if (array.local && access.group !== group) continue;
      for (const cell of access.cells) {
        if (!touched.has(cell)) touched.set(cell, {});
        const look = touched.get(cell);
        look.fault ||= array.has(cell)
          ? access.fault && access.fault !== "stray"
          : mine.has(access);
        if (mine.has(access)) addTouch(look, access);
        if (item && access.group === group && look.near !== "write")
          look.near = access.operation === "read" ? "read" : "write";
      }
    }
    board.caption.textContent = this.captionOf(array, group);
    const values = this.valuesOf(array, group);
    board.paint((cell) => ({
      text: array.label(cell, values),
      empty: !array.textAt(values, cell),
      outside: !array.has(cell),
      garbage: values?.[cell * array.lanes] === null,
      wrong: array.wrong.has(cell),
      ...touched.get(cell),
    }));
  }

  wiresOf(fault) {
    const to = this.boards.get(fault.array)?.boxWithin(this.stage, faultyCell(fault));
    const starts = [fault, fault.rival].map((access) =>
      this.range.boxWithin(this.stage, access?.item?.cell),
    );
    return starts.map((from) => from && to && wire(from, to));
  }

  /** For arrow keys that are pressed while no board has the focus. */
  onKey(event) {
    (this.boards.get(this.pinned.array) ?? this.range).step(event);
  }
}
