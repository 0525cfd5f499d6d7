// A titled grid on a canvas, whose cells can be pointed at, clicked and walked with the arrow keys.

class Board {
  /** `plan` is as for layOut(). `point` gets a cell's index, or null when the pointer leaves. */
  constructor({ title, caption, plan, point, pin = point }) {
    this.layout = layOut(plan);
    const { canvas, pen } = canvasOf(this.layout.width, this.layout.height);
    Object.assign(this, { canvas, pen, pin, current: null, pointed: null });
    const hover = (index) => index !== this.pointed && point((this.pointed = index));
    filled(
      canvas,
      {
        tabindex: 0,
        role: "img",
        "aria-label": title,
        onpointermove: (event) => hover(this.cellUnder(event) ?? this.pointed),
        onpointerleave: () => hover(null),
        onclick: () => this.pointed !== null && pin(this.pointed),
        onpointerdown: (event) => hover(this.cellUnder(event)),
        onkeydown: (event) => this.step(event),
      },
      [],
    );
    this.cursor = html("div.cursor", { hidden: "" });
    this.caption = html("span", {}, caption);
    this.element = html(
      "figure",
      {},
      html("figcaption", {}, html("b", {}, title), this.caption),
      html("div.sheet", {}, canvas, this.cursor),
    );
  }

  cellUnder(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [across, down] = [event.clientX - left, event.clientY - top];
    for (const [index, { x, y, w, h }] of this.layout.boxes) {
      if (across >= x && across < x + w && down >= y && down < y + h) return index;
    }
    return null;
  }

  step(event) {
    const { columns, boxes } = this.layout;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    if (!(event.key in steps) || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const next = this.current === null ? 0 : this.current + steps[event.key];
    if (boxes.has(next)) this.pin(next);
  }

  paint(lookOf) {
    const { pen, layout } = this;
    const colours = themeColours();
    pen.clearRect(0, 0, layout.width, layout.height);
    pen.fillStyle = colours.faint;
    for (const { text, x, y } of layout.labels) pen.fillText(text, x, y);
    for (const [index, { x, y, w, h }] of layout.boxes) {
      const look = lookOf(index);
      if (!layout.hasText && !look.outside) look.text = "";
      const seam = h > SMALLEST_MARKED_CELL ? 1 : 0;
      drawCell(pen, look, colours, { x, y, w: w - seam, h: h - seam });
    }
  }

  /** Frames one cell, or none. */
  frame(index) {
    const box = this.layout.boxes.get(index);
    this.current = box ? index : null;
    this.cursor.hidden = !box;
    if (!box) return;
    const [left, top, width, height] = [box.x, box.y, box.w - 1, box.h - 1].map((n) => `${n}px`);
    Object.assign(this.cursor.style, { left, top, width, height });
  }

  /** A cell's box as seen from the corner of `ancestor`; null if the cell is not drawn. */
  boxWithin(ancestor, index) {
    const box = this.layout.boxes.get(index);
    if (!box) return null;
    const [own, outer] = [this.canvas, ancestor].map((node) => node.getBoundingClientRect());
    return { ...box, x: box.x + own.left - outer.left, y: box.y + own.top - outer.top };
  }
}
