// The view "The result": the input, and what was expected beside what came out.

const PICTURE_WIDTH = 270;

/** A signal that was made of the photograph's pixels is folded into its rows again. */
function asPicture(grid, [width, height]) {
  const folds = grid.shape.length === 1 && grid.shape[0] === width * height;
  const shape = folds ? [width, height] : grid.shape;
  return { ...grid, shape: shape[2] === 1 ? shape.slice(0, 2) : shape };
}

function inputsOf(record) {
  if (record.inputs.length > 0) return record.inputs;
  // A later launch's inputs are an earlier one's work, and the checks' own kernels say little.
  const launch =
    record.launches.find((each) => each.file) ?? (record.launches.length === 1 && record.launches[0]);
  const given = ({ space, before, read_only }) =>
    space !== "private" && before && (read_only || new Set(before).size > 1);
  return launch
    ? launch.arguments.filter(given).map((each) => ({ ...each, values: each.before }))
    : [];
}

class ResultBoards {
  constructor(room, isPicture) {
    Object.assign(this, { room, isPicture });
  }

  /** Gives the look of each cell of `values`, shaded as `reference` is. */
  looks(values, lanes, reference) {
    const shade = shading(reference, this.isPicture ? GREYS : CIVIDIS);
    return (cell) => {
      const own = lanesAt(values, lanes, cell);
      if (this.isPicture)
        return own.length === 4 && !own.includes(null)
          ? { fill: `rgb(${own.slice(0, 3)})` }
          : shade(own[0]);
      return { ...shade(own[0]), text: own.map(shortValue).join(" ") };
    };
  }

  board(title, caption, { shape, corner }, lookOf, letters, point) {
    const side = Math.floor((this.isPicture ? PICTURE_WIDTH : 1.4 * PICTURE_WIDTH) / shape[0]);
    const largestSide = shape.length === 1 ? 14 : Math.min(Math.max(side, 1), 22);
    const plan = { shape, corner, letters, largestSide, room: this.room };
    const board = new Board({ title, caption, plan, point });
    board.paint(lookOf);
    return board;
  }

  letters({ shape }, ...lookOfs) {
    const count = product(shape);
    return largest(lookOfs.map((lookOf) => longestText(count, (cell) => lookOf(cell).text ?? "")));
  }

  input(input, readout, role = "input") {
    const { name, shape, lanes, values } = input;
    const lookOf = this.looks(values, lanes, values);
    const board = this.board(
      name,
      `${role}, ${sizeText(shape)}`,
      input,
      lookOf,
      this.letters(input, lookOf),
      (cell) => {
        board.frame(cell);
        if (cell === null) return;
        refill(
          readout,
          `${name}, ${placeText(placeIn(shape, cell))}: ${cellText(values, lanes, cell, fullValue)}`,
        );
      },
    );
    return board.element;
  }

  comparison(result, readout) {
    const { name, shape, corner, lanes, actual, expected } = result;
    const wrong = new Set(result.wrong.map((index) => Math.floor(index / lanes)));
    const [expectedLook, actualLook] = [expected, actual].map((all) =>
      this.looks(all, lanes, expected),
    );
    // The picture itself is left clean, since the difference beside it has the marks.
    const marked = (cell) => ({ ...actualLook(cell), wrong: !this.isPicture && wrong.has(cell) });
    const difference = differenceLooks(result, wrong);
    const letters = this.isPicture ? 0 : this.letters(result, expectedLook, actualLook, difference);
    const point = (cell) => {
      for (const board of boards) board.frame(cell);
      if (cell === null) return;
      const index = placeIn(shape, cell).map((at, axis) => `[${at + corner[axis]}]`);
      const [is, should] = [actual, expected].map((all) => cellText(all, lanes, cell, fullValue));
      const verdict = wrong.has(cell) ? `but should be ${should}` : "which is right";
      refill(readout, `${name}${index.reverse().join("")} is ${is}, ${verdict}.`);
    };
    const count = wrong.size === 0 ? "none wrong" : `${wrong.size} of ${product(shape)} wrong`;
    const boards = [
      this.board("Expected", `${name}, ${sizeText(shape)}`, result, expectedLook, letters, point),
      this.board("Yours", name, result, marked, letters, point),
      this.board("Difference", count, result, difference, letters, point),
    ];
    if (wrong.size > 0) point(wrong.values().next().value);
    return boards.map((board) => board.element);
  }
}

function differenceLooks({ actual, expected, lanes }, wrong) {
  const gap = (index) =>
    [actual[index], expected[index]].every(Number.isFinite)
      ? actual[index] - expected[index]
      : null;
  const signed = (value) => (value > 0 ? "+" : "") + shortValue(value);
  const gapsAt = (cell) => range(lanes, cell * lanes).map(gap);
  const sizeAt = (cell) => largest(gapsAt(cell).map(Math.abs));
  const worst = largest([...wrong].map(sizeAt));
  return (cell) => {
    if (!wrong.has(cell)) return { text: "·" };
    const gaps = gapsAt(cell);
    // Even the least of the errors must show.
    const strength = gaps.includes(null) ? 1 : 0.3 + 0.7 * Math.sqrt(sizeAt(cell) / worst);
    return { wrong: true, strength, text: gaps.map(signed).join(" ") };
  };
}

function resultSection(record, heading, room, isPicture) {
  const fold = (grid) => (isPicture ? asPicture(grid, record.inputs[0].shape) : grid);
  const maker = new ResultBoards(room, isPicture);
  const readout = html("p.readout", { "aria-live": "polite" }, "Point at a cell to see its value.");
  const inputs = inputsOf(record).map((input) => maker.input(input, readout));
  const rows = record.results.map((result) => maker.comparison(fold(result), readout));
  const garbage = record.results.some(({ actual }) => !actual.every(Number.isFinite));
  const cut = record.results.filter(({ shape, whole }) => product(shape) < product(whole));
  return html(
    `section.${isPicture ? "photograph" : "case"}`,
    {},
    heading,
    readout,
    html(
      "div.boards",
      {},
      inputs,
      isPicture ? rows : rows.map((row) => html("div.boards", {}, row)),
    ),
    isPicture && garbage && note("Pink pixels are garbage, or not a number."),
    cut.map(({ name, whole }) =>
      note(`Only a part of ${name} is drawn: the whole has ${sizeText(whole)}.`),
    ),
  );
}

function resultView(data, record) {
  const photograph = data.photograph?.results.length > 0 && data.photograph;
  const whole = data.photograph?.whole;
  if (record.results.length === 0 && !photograph && !whole) return null;
  const results = [...record.results, ...(photograph.results ?? [])];
  const draw = (panel) =>
    refill(
      panel,
      whole && wholePhotographSection(data.photograph),
      record.results.length > 0 && resultSection(record, null, panel.clientWidth, false),
      photograph &&
        resultSection(
          photograph,
          html("h3", {}, "On a photograph ", html("span.note", {}, photograph.name)),
          panel.clientWidth,
          true,
        ),
      cellLegend([
        [{ fill: `rgb(${CIVIDIS.at(0)})` }, "low"],
        [{ fill: `rgb(${CIVIDIS.at(-1)})` }, "high"],
        results.some(({ wrong }) => wrong.length > 0) && [
          { wrong: true },
          "wrong; the difference is yours minus expected",
        ],
        results.some(({ actual }) => actual.includes(null)) && [
          { garbage: true, text: GARBAGE },
          "garbage, which nothing wrote",
        ],
      ]),
    );
  const wrong = record.results.some((result) => result.wrong.length > 0);
  return { title: "The result", fit: wrong || whole ? FIT.effect : FIT.result, draw };
}
