// Steps through one work-item's accesses, beside the source.

class Stepper {
  /** `go` gets the number of an access, or null to leave the steps. */
  constructor(source, go) {
    Object.assign(this, { source: new Source(source.files, source.name), step: null });
    this.listing = this.source.listing();
    this.back = html("button", { onclick: () => go(this.step - 1) }, "◀ Back");
    this.next = html("button", { onclick: () => go((this.step ?? -1) + 1) });
    this.leave = html("button", { onclick: () => go(null) }, "Show all");
    this.controls = html("div.buttons.stepper", {}, this.next, this.back, this.leave);
  }

  /** `count` is the number of accesses that there are to step through. */
  update(step, count) {
    this.step = step;
    this.controls.hidden = count === 0;
    this.next.textContent = step === null ? "Step through ▶" : "Next ▶";
    this.next.disabled = step === count - 1;
    this.back.disabled = step === 0;
    this.back.hidden = this.leave.hidden = step === null;
  }

  story(item, trace) {
    const access = item.accesses[this.step];
    const kind = access.operation === "read" ? "read" : "write";
    this.source.mark(new Map([[access.line, access.fault ? "fault" : kind]]));
    return [
      html("h3", {}, `Work-item ${idText(item.id)}`),
      note(`Access ${this.step + 1} of ${item.accesses.length}. The arrays are shown just after it.`),
      html(
        "div.phase",
        {},
        trace.phases > 1 && html("h4", {}, phaseName(access.barriers)),
        html(`div.deed.${access.operation}`, {}, deedWords([access])),
      ),
      this.listing,
      access.fault && faultWarning(access, this.source),
    ];
  }

  /** Scrolls the listing to its marked line, and leaves the page where it is. */
  reveal() {
    const row = this.source.rows.find((each) => each.className);
    if (row) row.parentNode.scrollTop = row.offsetTop - row.parentNode.clientHeight / 2;
  }
}
