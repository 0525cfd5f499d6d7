// The commands as a graph: a column for each queue, and an arrow for each wait.

const NODE = { narrowest: 146, h: 38, gap: 20, down: 74, top: 34, margin: 44 };
const EDGE_MEANINGS = {
  event: "waits for its event",
  queue: "the queue's own order",
  host: "the host waited first",
  missing: "missing wait",
  needless: "needless wait",
};

function arrowHead(x, y, fromX, fromY) {
  const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  return svg("polygon", {
    points: "0,0 -8,-4 -8,4",
    transform: `translate(${x},${y}) rotate(${angle})`,
  });
}

/** The four points of a curve, which goes round the boxes of a column and not through them. */
function curveBetween(from, to) {
  const [a, b] = [from, to].map(({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 }));
  const rows = Math.round((b.y - a.y) / NODE.down);
  const side = Math.sign(b.x - a.x);
  if (rows === 1) {
    const [x1, x2] = [a.x + side * 24, b.x - side * 24];
    const [y1, y2] = [from.y + from.h, to.y];
    return [
      [x1, y1],
      [x1, y1 + 12],
      [x2 - side * 14, y2 - 16],
      [x2, y2],
    ];
  }
  const facing = Math.abs(b.x - a.x) > from.w;
  const [out, back] = facing ? [side, -side] : [1, 1];
  const [x1, x2] = [a.x + (out * from.w) / 2, b.x + (back * to.w) / 2];
  const bulge = facing ? 22 : 30;
  const [bend1, bend2] = facing
    ? [x1 + out * bulge, x2 + back * bulge]
    : [x1, x2].map(() => Math.max(x1, x2) + bulge);
  return [
    [x1, a.y + 6],
    [bend1, a.y + 14],
    [bend2, b.y - 14],
    [x2, b.y - 6],
  ];
}

function arrow(kind, points, label) {
  const middle = (axis) =>
    [1, 3, 3, 1].reduce((sum, weight, i) => sum + (weight * points[i][axis]) / 8, 0);
  return svg(
    "g",
    { class: `edge ${kind}` },
    curve(points),
    arrowHead(...points[3], ...points[2]),
    label && svg("text", { x: middle(0), y: middle(1) + 2 }, label),
  );
}

function edgeLegend(kinds) {
  const keys = Object.entries(EDGE_MEANINGS).filter(([kind]) => kinds.includes(kind));
  const sample = (kind) =>
    svg(
      "svg",
      { width: 34, height: 12 },
      arrow(kind, [
        [0, 6],
        [9, 6],
        [18, 6],
        [33, 6],
      ]),
    );
  return html(
    "div.legend",
    {},
    keys.map(([kind, meaning]) => html("span", {}, sample(kind), meaning)),
  );
}

function commandGraph(order, room, point) {
  // A missing wait counts here, so that the graph has the shape that it should have.
  const awaited = (command) => order.faultsOf("missing").filter(({ to }) => to === command);
  const steps = stepsBy(order.commands, (command) => [
    ...command.earlier,
    ...awaited(command).map(({ from }) => from),
  ]);
  const height = NODE.top + (largest([...steps.values()]) + 1) * NODE.down - 16;
  const boxes = new Map();
  const rowsOf = (queue) => [...groupBy(queue.commands, (command) => steps.get(command)).values()];
  const abreast = (queue) => largest(rowsOf(queue).map((commands) => commands.length));
  const slots = order.queues.reduce((sum, queue) => sum + abreast(queue), 0);
  const roomForOne = (room - 10 - order.queues.length * (NODE.margin + 8)) / slots - NODE.gap;
  const w = Math.max(Math.min(widthForLabels(order.commands), Math.floor(roomForOne)), NODE.narrowest);
  const across = w + NODE.gap;
  let left = 0;
  const columns = order.queues.map((queue) => {
    const width = abreast(queue) * across + NODE.margin;
    for (const commands of rowsOf(queue)) {
      commands.forEach((command, i) => {
        const x = left + (width - w) / 2 + (i - (commands.length - 1) / 2) * across;
        boxes.set(command, {
          x,
          y: NODE.top + steps.get(command) * NODE.down,
          w,
          h: NODE.h,
        });
      });
    }
    const name = [queue.name, queue.mode].filter(Boolean).join(", ");
    const column = [
      svg("rect", { class: "lane", x: left, width, height, rx: 6 }),
      svg("text", { class: "lane-name", x: left + 10, y: 19 }, name),
    ];
    left += width + 8;
    return column;
  });
  const same = (edge) => (other) => edge.from === other.from && edge.to === other.to;
  const edges = [...order.edges.filter((edge) => !order.faults.some(same(edge))), ...order.faults];
  const arrows = edges.map((edge) =>
    arrow(
      edge.kind,
      curveBetween(boxes.get(edge.from), boxes.get(edge.to)),
      order.faults.includes(edge) && edge.kind,
    ),
  );
  edges.forEach(({ to }, i) => to.boxes.push(arrows[i]));
  const detailOf = ({ by_answer, line, bytes, ran }) =>
    [
      by_answer ? line > 0 && `line ${line}` : "the check's",
      ran ? bytes > 0 && `${bytes} B` : "never ran",
    ]
      .filter(Boolean)
      .join(", ");
  const nodes = order.commands.map((command) =>
    commandBox(command, boxes.get(command), point, detailOf(command)),
  );
  return html(
    "section.graph",
    {},
    html("h3", {}, "What waits for what"),
    edgeLegend(edges.map((edge) => edge.kind)),
    html("div.scroller", {}, svg("svg", { width: left + 10, height }, columns, nodes, arrows)),
  );
}
