// The view "The arrays" of `workbook try`: what the kernel was given, and what it left.

function playgroundView({ playground }) {
  if (!playground) return null;
  const { launch, pictures } = playground;
  const readout = html("p.readout", { "aria-live": "polite" }, "Point at a cell to see its value.");
  // A browser may keep the picture of an earlier run under the same address.
  const figures = pictures.map(({ name, file, isResult }) =>
    pictureFigure(name, isResult ? "after" : "before", `${encodeURIComponent(file)}?${Date.now()}`),
  );
  const number = (text) => (text === null ? null : Number.isFinite(+text) ? +text : text);
  const draw = (panel) => {
    const maker = new ResultBoards(panel.clientWidth, false);
    const arrays = launch.arguments.filter(({ space }) => space !== "private");
    const boardsOf = (moment, wanted) =>
      arrays
        .filter(wanted)
        .map((array) =>
          maker.input({ ...array, values: array[moment].map(number) }, readout, moment),
        );
    refill(
      panel,
      html("div.boards.whole", {}, figures),
      readout,
      html(
        "div.boards",
        {},
        boardsOf("before", ({ before }) => before[0] !== null),
        boardsOf("after", ({ read_only }) => !read_only),
      ),
    );
  };
  return { title: "The arrays", fit: pictures.length > 0 ? FIT.effect : FIT.result, draw };
}
