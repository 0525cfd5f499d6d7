// Numbers, ids and shapes in words, and the small sums behind them.

const GARBAGE = "?";

function product(numbers) {
  return numbers.reduce((all, number) => all * number, 1);
}

function largest(numbers, least = 0) {
  return numbers.reduce((most, number) => Math.max(most, number), least);
}

function range(count, first = 0) {
  return Array.from({ length: count }, (_, i) => first + i);
}

/** A Map from each key to its things, in the order of their first appearance. */
function groupBy(things, keyOf) {
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(thing);
  }
  return groups;
}

function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function shapeText(shape) {
  return shape.join("×");
}

function sizeText(shape) {
  return shape.length === 1 ? countOf(shape[0], "element") : shapeText(shape);
}

/** "5" or "(5, 2)", as the findings have it. */
function idText(id) {
  return id.length === 1 ? `${id[0]}` : `(${id.join(", ")})`;
}

function fullValue(value) {
  return value === null ? "garbage" : `${value}`;
}

/** Short enough for a cell. */
function shortValue(value) {
  if (value === null) return GARBAGE;
  if (typeof value === "string") return value;
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-3)) return value.toExponential(0).replace("+", "");
  return `${size >= 100 ? Math.round(value) : Number(value.toPrecision(3))}`;
}

/** The column, row and slice of a cell, as far as the shape has them. */
function placeIn(shape, index) {
  return shape.map((side, axis) => Math.floor(index / product(shape.slice(0, axis))) % side);
}

function placeText(place) {
  const names = ["column", "row", "slice"];
  return place
    .map((at, axis) => `${names[axis]} ${at}`)
    .reverse()
    .join(", ");
}

/** "width = 5, height = 2": the arguments of a launch that are plain values. */
function scalarsText(launch) {
  return launch.arguments
    .filter((argument) => argument.space === "private" && argument.before)
    .map((argument) => `${argument.name} = ${argument.before.map(fullValue).join(" ")}`)
    .join(", ");
}

function lanesAt(values, lanes, cell) {
  return values.slice(cell * lanes, (cell + 1) * lanes);
}

function cellText(values, lanes, cell, format) {
  return lanesAt(values, lanes, cell).map(format).join(" ");
}

function longestText(count, textOf) {
  return largest(range(count).map((cell) => textOf(cell).length));
}
