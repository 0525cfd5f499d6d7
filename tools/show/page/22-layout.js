// Where each cell of a grid goes. A long row is folded, and slices stand side by side.

const BLOCK_GAP = 6;
const SLICE_GAP = 18;
const RULER_WIDTH = 30;
const RULER_HEIGHT = 15;
const TALLEST_GRID = 520;
const ROOMY = { padding: 14, side: 33 };
const TIGHT = { padding: 7, side: 25 };
// Cells further outside an array than this many rows are gathered below it.
const NEAR_ROWS = 7;
const MOST_FAR_CELLS = 24;

/** A power of two, or whole blocks, so that a row's first index is easy to count on from. */
function foldedWidth(count, block, room) {
  if (count <= room) return Math.max(count, 1);
  const unit = block <= room ? block : 1;
  return unit * 2 ** Math.floor(Math.log2(Math.max(room / unit, 1)));
}

function arrange({ shape, block = [], room }, cellWidth, cellHeight) {
  const left = cellHeight < SMALLEST_MARKED_CELL ? 0 : RULER_WIDTH;
  const [blockWidth = Infinity, blockHeight = Infinity] = block;
  const gap = cellHeight < SMALLEST_MARKED_CELL ? 1 : BLOCK_GAP;
  const folded = shape.length === 1;
  const fitting = (room - left) / (cellWidth + gap / blockWidth);
  const columns = folded ? foldedWidth(shape[0], block[0] ?? 1, fitting) : shape[0];
  const rows = folded ? Math.ceil(shape[0] / columns) : shape[1];
  // In a folded row, a block that is longer than the row ends between two rows.
  const blockRows = folded && block.length > 0 ? Math.ceil(blockWidth / columns) : blockHeight;
  const xOf = (column) => column * cellWidth + Math.floor(column / blockWidth) * gap;
  const yOf = (row) => row * cellHeight + Math.trunc(row / blockRows) * gap;
  const slices = shape[2] ?? 1;
  const sliceWidth = xOf(columns - 1) + cellWidth + SLICE_GAP;
  const sliceHeight = yOf(rows - 1) + cellHeight + SLICE_GAP + RULER_HEIGHT;
  const across = Math.max(Math.floor((room - left + SLICE_GAP) / sliceWidth), 1);
  const boxOf = (column, row, slice) => ({
    x: left + (slice % across) * sliceWidth + xOf(column),
    y: Math.floor(slice / across) * sliceHeight + yOf(row),
    w: cellWidth,
    h: cellHeight,
  });
  const last = boxOf(0, rows, slices - 1);
  const fits = left + sliceWidth - SLICE_GAP <= room && last.y <= TALLEST_GRID;
  return { columns, rows, slices, folded, boxOf, fits };
}

/** Cells wide enough for their text if those fit, and else the largest squares that do. */
function bestArrangement(plan) {
  if (plan.letters > 0) {
    const few = product(plan.shape) <= (plan.shape.length === 1 ? 48 : 100);
    for (const { padding, side } of few ? [ROOMY, TIGHT] : [TIGHT]) {
      const lettered = arrange(
        plan,
        Math.max(Math.ceil(plan.letters * LETTER_WIDTH) + padding, side),
        side,
      );
      if (lettered.fits) return { ...lettered, hasText: true };
    }
  }
  for (let side = plan.largestSide ?? 15; ; --side) {
    const square = arrange(plan, side, side);
    if (square.fits || side === 1) return square;
  }
}

function placeCells({ shape, outside = [] }, { columns, rows, slices, folded, boxOf }) {
  const count = product(shape);
  const boxAt = (index) => {
    const slice = Math.min(Math.max(Math.floor(index / (columns * rows)), 0), slices - 1);
    const row = Math.floor(index / columns);
    return boxOf(index - row * columns, row - slice * rows, slice);
  };
  const reach = NEAR_ROWS * columns;
  const isNear = (index) => index >= -reach && index < count + reach;
  const near = [...range(count), ...outside.filter(isNear)];
  // A short row simply goes on past its ends.
  const goesOn = (index) => folded && rows === 1 && count <= 12 && index >= -3 && index < count + 3;
  const boxes = new Map(near.map((i) => [i, goesOn(i) ? boxOf(i, 0, 0) : boxAt(i)]));

  const corner = boxOf(0, 0, 0);
  const bottom = largest([...boxes.values()].map((box) => box.y + box.h + BLOCK_GAP));
  const far = outside
    .filter((index) => !isNear(index))
    .slice(0, MOST_FAR_CELLS)
    .sort((a, b) => a - b);
  const w = largest(far.map((index) => `[${index}]`.length)) * Math.ceil(LETTER_WIDTH) + 8;
  far.forEach((index, i) =>
    boxes.set(index, { x: corner.x + (i % 4) * w, y: bottom + Math.floor(i / 4) * 27, w, h: 27 }),
  );
  return boxes;
}

function rulers({ corner = [], numbered }, { columns, rows, slices, folded, boxOf, hasText }, top) {
  const { w, h } = boxOf(0, 0, 0);
  if (h < SMALLEST_MARKED_CELL || (numbered && hasText)) return [];
  const [firstColumn = 0, firstRow = 0] = corner;
  const every = (count, step) => range(Math.ceil(count / step)).map((i) => i * step);
  const labels = every(rows, h < 14 ? 4 : 1).map((row) => ({
    text: `${folded ? firstColumn + row * columns : firstRow + row}`,
    x: RULER_WIDTH / 2,
    y: boxOf(0, row, 0).y + h / 2,
  }));
  if (slices > 1) {
    return labels.concat(
      range(slices).map((slice) => {
        const { x, y } = boxOf(0, 0, slice);
        return { text: `[${slice}]`, x: x + 12, y: (slice === 0 ? top : y) - 7 };
      }),
    );
  }
  return (folded && rows === 1 ? [] : labels).concat(
    every(columns, w < 25 ? 4 : 1).map((column) => ({
      text: folded && rows > 1 ? `+${column}` : `${firstColumn + column}`,
      x: boxOf(column, 0, 0).x + w / 2,
      y: top - 7,
    })),
  );
}

/**
 * `plan` has the shape and the room in pixels, and may have: block, the cells that stand together;
 * letters, the longest text; outside, indexes beyond the ends; corner, where the rulers start;
 * largestSide, of a cell without text; numbered, if the text makes rulers needless.
 */
function layOut(plan) {
  const arrangement = bestArrangement(plan);
  const boxes = placeCells(plan, arrangement);
  const all = [...boxes.values()];
  const top = -largest(all.map((box) => -box.y));
  const labels = rulers(plan, arrangement, top);
  const starts = [...all.map((box) => box.x), ...labels.map((label) => label.x - RULER_WIDTH / 2)];
  const left = -largest(
    starts.map((x) => -x),
    -RULER_WIDTH,
  );
  for (const thing of [...all, ...labels]) {
    thing.x -= left;
    thing.y += (arrangement.hasText || labels.length > 0 ? RULER_HEIGHT : 0) - top;
  }
  return {
    boxes,
    labels,
    columns: arrangement.columns,
    hasText: arrangement.hasText,
    width: largest(
      all.map((box) => box.x + box.w),
      1,
    ),
    height: largest(
      all.map((box) => box.y + box.h),
      1,
    ),
  };
}
