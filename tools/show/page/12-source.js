// The student's code: whole, and a line at a time.

class Source {
  /** A file that is not the student's, such as a kernel of the checks, has no lines. */
  constructor(files, name) {
    this.files = files;
    this.name = name;
    this.lines = Object.hasOwn(files, name) ? files[name].trimEnd().split(/\r?\n/) : [];
    this.rows = [];
  }

  quote(line) {
    const text = this.lines[line - 1];
    if (text === undefined) return null;
    return html("div.quote", {}, html("span.number", {}, `${line}`), html("code", {}, text.trim()));
  }

  listing() {
    if (this.lines.length === 0) return null;
    this.rows = this.lines.map((text, i) =>
      html("div", {}, html("span.number", {}, `${i + 1}`), html("code", {}, text || " ")),
    );
    return html("section.listing", {}, html("h3", {}, this.name), html("div.lines", {}, this.rows));
  }

  /** `marks` maps a line of the listing to "read", "write", "chosen" or "fault". */
  mark(marks) {
    this.rows.forEach((row, i) => (row.className = marks.get(i + 1) ?? ""));
  }
}
