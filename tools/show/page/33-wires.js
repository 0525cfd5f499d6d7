// The lines that tie a fault's cell to its work-items, drawn over the boards.

/** The four points of a curve between two boxes, from edge to edge, to cover few values. */
function wirePoints(from, to) {
  const [x1, x2] = [from.x + from.w / 2, to.x + to.w / 2];
  const drop = to.y - from.y;
  if (drop > 2 * from.h && Math.abs(x2 - x1) < 2 * drop) {
    const middle = (from.y + from.h + to.y) / 2;
    return [
      [x1, from.y + from.h],
      [x1, middle],
      [x2, middle],
      [x2, to.y],
    ];
  }
  const above = Math.min(from.y, to.y) - 22;
  if (drop < from.h)
    return [
      [x1, from.y],
      [x1, above],
      [x2, above],
      [x2, to.y],
    ];
  const y2 = to.y + to.h / 2;
  return [
    [x1, from.y],
    [(x1 + to.x) / 2 + 30, above - 10],
    [to.x - 70, y2],
    [to.x, y2],
  ];
}

function wire(from, to) {
  const points = wirePoints(from, to);
  return [curve(points), [points[0], points[3]].map(([cx, cy]) => svg("circle", { cx, cy, r: 3 }))];
}
