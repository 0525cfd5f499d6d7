// A launch's arrays as the page draws them: their names, shapes and values.

/** The result that a check compared this argument with, known by its values. */
function resultFor(argument, results) {
  if (!argument?.after || argument.read_only) return undefined;
  return results.find(
    ({ actual }) =>
      actual.length === argument.after.length &&
      actual.every((value, i) => value === argument.after[i]),
  );
}

class KernelArray {
  constructor(traced, launch, results) {
    const argument = launch.arguments[traced.argument];
    const cells = argument ? product(argument.shape) : 0;
    const shaped = cells > 0 && traced.count % cells === 0;
    this.local = traced.local;
    this.space = argument?.space ?? (traced.local ? "local" : "constant");
    this.nowhere = !argument && traced.count === 0;
    this.name = this.nowhere ? "no buffer" : traced.name || `a ${this.space} array`;
    this.lengths = traced.lengths;
    this.type = traced.type;
    const declared = traced.lengths.length > 1 && traced.lengths.length <= 3;
    this.shape = shaped ? argument.shape : declared ? [...traced.lengths].reverse() : [traced.count];
    this.count = product(this.shape);
    // An array of structs is cut into pieces as small as its accesses.
    this.piecesPerCell = shaped ? traced.count / cells : 1;
    // The layout of a struct is not known, so its cells are runs of bytes.
    this.bytesPerCell = argument && !shaped ? traced.element : 0;
    this.lanes = argument?.lanes ?? traced.lanes;
    this.after = shaped ? argument.after : null;
    this.before = shaped ? (argument.before ?? (argument.read_only ? this.after : null)) : null;
    const result = resultFor(argument, results);
    this.expected = result?.expected;
    this.wrong = new Set(result?.wrong.map((index) => Math.floor(index / this.lanes)));
    this.accesses = [];
  }

  has(cell) {
    return cell >= 0 && cell < this.count;
  }

  cellName(cell) {
    if (this.nowhere) return "an address far outside every buffer";
    if (this.bytesPerCell) return `byte ${cell * this.bytesPerCell} of ${this.name}`;
    // An array that is declared with rows is named as in the source: tile[1][2].
    let [outer, inner] = [cell, ""];
    for (const length of this.lengths.slice(1).reverse()) {
      const row = Math.floor(outer / length);
      [outer, inner] = [row, `[${outer - row * length}]${inner}`];
    }
    return `${this.name}[${outer}]${inner}`;
  }

  /** What is written in a cell: its value, or else its index. */
  label(cell, values) {
    return (
      this.textAt(values, cell, shortValue) ||
      (this.bytesPerCell ? `${cell * this.bytesPerCell}` : `[${cell}]`)
    );
  }

  /** `values` are the whole array's, at some moment. Empty if the cell's are not known. */
  textAt(values, cell, format = fullValue) {
    const known = values && this.has(cell) && !lanesAt(values, this.lanes, cell).includes(undefined);
    return known ? cellText(values, this.lanes, cell, format) : "";
  }
}
