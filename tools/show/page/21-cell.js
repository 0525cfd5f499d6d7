// Draws one cell. Each colour comes with a shape, for those who cannot tell the colours apart.
//
// A look has any of: text; fill and ink; read and write; near ("read" or "write", by the rest of
// the group); idle; empty (its text is no value); garbage; outside (its array); fault; wrong;
// strength (how wrong, up to 1, for a cell too small to say so).

const CELL_FONT = "11px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const LETTER_WIDTH = 6.7;
const SMALLEST_MARKED_CELL = 9;

function pathThrough(pen, ...points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function fillOf(look, colours, tiny) {
  if (tiny && (look.fault || look.wrong || look.outside)) return colours.fault;
  if (look.write) return colours.write;
  if (look.read) return colours.read;
  if (look.near && !look.outside) return colours[`near-${look.near}`];
  if (tiny && look.garbage) return colours.garbage;
  return look.fill ?? (look.idle || look.outside ? colours.paper : colours.cell);
}

function drawTouches(pen, look, colours, { x, y, w, h }) {
  const size = Math.min(7, h / 2);
  if (look.read && look.write) {
    pen.fillStyle = colours.read;
    pen.fillRect(x, y, w / 2, h);
  }
  // The rest of the group's marks are the same, but hollow.
  const own = look.read || look.write;
  const near = !own && !look.outside && look.near;
  const finish = () => (own ? pen.fill() : pen.stroke());
  Object.assign(pen, { fillStyle: DARK_INK, strokeStyle: colours.faint, lineWidth: 0.6 });
  if (look.read || near === "read") {
    pen.beginPath();
    pen.arc(x + 4, y + 4, 2, 0, 2 * Math.PI);
    finish();
  }
  if (look.write || near === "write") {
    pathThrough(pen, [x + w - size, y + h], [x + w, y + h - size], [x + w, y + h]);
    finish();
  }
}

function drawBorder(pen, look, colours, { x, y, w, h }) {
  const bad = look.fault || look.wrong || look.outside;
  if (!bad && !look.idle && !look.garbage) return;
  const inset = look.wrong || (bad && (look.read || look.write)) ? 1 : 0.5;
  pen.lineWidth = 2 * inset;
  pen.strokeStyle = bad ? colours.fault : look.garbage ? colours.garbage : colours.rule;
  pen.setLineDash(look.outside ? [3, 3] : []);
  pen.strokeRect(x + inset, y + inset, w - 2 * inset, h - 2 * inset);
  pen.setLineDash([]);
}

function drawBadge(pen, look, colours, { x, y, w, h }) {
  const size = Math.min(9, h - 3);
  const left = x + w - size;
  pen.fillStyle = colours.fault;
  pen.fillRect(left, y, size, size);
  pen.fillStyle = pen.strokeStyle = "#fff";
  if (look.fault) {
    pen.fillRect(left + size / 2 - 1, y + 1, 2, size - 5);
    pen.fillRect(left + size / 2 - 1, y + size - 3, 2, 2);
    return;
  }
  pen.lineWidth = 1.3;
  for (const [from, to] of [
    [2, size - 2],
    [size - 2, 2],
  ]) {
    pathThrough(pen, [left + from, y + 2], [left + to, y + size - 2]);
    pen.stroke();
  }
}

function drawCell(pen, look, colours, box) {
  const { x, y, w, h } = box;
  const tiny = h < SMALLEST_MARKED_CELL;
  pen.fillStyle = fillOf(look, colours, tiny);
  pen.globalAlpha = tiny ? (look.strength ?? 1) : 1;
  pen.fillRect(x, y, w, h);
  pen.globalAlpha = 1;
  if (tiny) return;
  drawTouches(pen, look, colours, box);
  drawBorder(pen, look, colours, box);
  if (look.fault || look.wrong) drawBadge(pen, look, colours, box);
  if (!look.text || look.text.length * LETTER_WIDTH > w - 3) return;
  const plainInk = look.outside
    ? colours.fault
    : look.idle || look.empty
      ? colours.faint
      : colours.ink;
  pen.fillStyle = look.read || look.write ? DARK_INK : (look.ink ?? plainInk);
  pen.fillText(look.text, x + w / 2, y + h / 2 + 2);
}

/** A canvas that is sharp on any screen, and the pen that draws on it. */
function canvasOf(width, height) {
  const scale = Math.ceil(window.devicePixelRatio);
  const canvas = html("canvas", { width: width * scale, height: height * scale });
  canvas.style.width = `${width}px`;
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  Object.assign(pen, { font: CELL_FONT, textAlign: "center", textBaseline: "middle" });
  return { canvas, pen };
}

/** `entries` are [look, meaning], or false. */
function cellLegend(entries) {
  const colours = themeColours();
  const keys = entries.filter(Boolean).map(([look, meaning]) => {
    const { canvas, pen } = canvasOf(22, 18);
    drawCell(pen, look, colours, { x: 0, y: 0, w: 22, h: 18 });
    return html("span", {}, canvas, meaning);
  });
  return html("div.legend", {}, keys);
}
