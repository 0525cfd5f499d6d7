// Uses the page of `workbook show` as a student would, and then replaces it with a report.
// page_driver.hpp appends this script, after an element "steps" that lists what to do.

(async () => {
  const errors = [];
  window.addEventListener("error", (event) => errors.push(event.message));
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const texts = (selector, within) => all(selector, within).map((node) => node.textContent);
  const heading = () => texts(".story h3")[0];
  const canvasOf = (title) => all("figure canvas").find((canvas) => canvas.ariaLabel === title);

  function fire(canvas, type, clientX, clientY) {
    canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true }));
  }

  const film = [];
  const actions = {
    // Notes what the film shows each time that it has gone on.
    watchFilm: (count) =>
      new Promise((resume) => {
        const [readout, canvas] = [".film .readout", ".film figure > canvas"].map((s) => all(s)[0]);
        const look = () => {
          film.push({ text: readout.textContent, pixels: canvas.toDataURL() });
          if (film.length >= count) resume();
        };
        new MutationObserver(look).observe(readout, { childList: true });
        look();
        setTimeout(resume, 4000); // The browser's time is virtual.
      }),
    // The view is drawn anew for the room that it then has.
    widen(pixels) {
      document.querySelector("main").style.width = `${pixels}px`;
      all(".tabs [aria-pressed=true]")[0].click();
    },
    // Sweeps the pointer over a board until the page names the wanted cell.
    point(title, wanted) {
      const canvas = canvasOf(title);
      const { left, top, right, bottom } = canvas.getBoundingClientRect();
      for (let y = top; y < bottom; y += 8) {
        for (let x = left; x < right; x += 8) {
          fire(canvas, "pointermove", x, y);
          if (heading() === wanted) return;
        }
      }
      throw new Error(`${title} has no ${wanted}`);
    },
    click: (title) => fire(canvasOf(title), "click"),
    leave: (title) => fire(canvasOf(title), "pointerleave"),
    key: (title, key) => canvasOf(title).dispatchEvent(new KeyboardEvent("keydown", { key })),
    press: (name) =>
      all("button")
        .find((button) => button.textContent.includes(name))
        .click(),
    pointAtLane: (number) => fire(all(".warp [data-lanes]")[number], "pointerover"),
    keyOnPage: (key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
    choose(name) {
      const option = all("option").find((each) => each.textContent.includes(name));
      option.selected = true;
      option.parentNode.dispatchEvent(new Event("change"));
    },
  };

  function boardReport(figure) {
    const canvas = figure.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colours = new Set();
    for (let i = 0; i < data.length; i += 4)
      colours.add(((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]).toString(16));
    const style = getComputedStyle(figure);
    const uses = (name) => colours.has(style.getPropertyValue(name).trim().slice(1));
    return {
      shades: colours.size,
      read: uses("--read"),
      written: uses("--write"),
      marked: uses("--fault"),
    };
  }

  function boardsIn(selector) {
    return Object.fromEntries(
      all(selector).map((each) => [texts("b", each)[0], boardReport(each)]),
    );
  }

  function trafficReport() {
    const cells = (selector) => all(selector).map((each) => texts(".word", each).join(" "));
    return {
      totals: all(".totals tr").map((row) => texts("th, .amount", row).join(": ")),
      sites: all(".sites tbody tr").map((row) => texts("button, .amount", row).join(": ")),
      request: texts(".request h3, .request .price").join("\n"),
      sectors: cells(".sector"),
      banks: cells(".bank").filter(Boolean),
      late: all(".banks .late").length,
      lit: texts(".sectors .lit, .banks .lit"),
    };
  }

  function report() {
    return {
      errors,
      text: document.querySelector("main").innerText,
      views: texts(".tabs button"),
      view: texts(".tabs [aria-pressed=true]")[0] ?? "",
      heading: heading() ?? "",
      story: all(".story h4, .story .deed").map((node) =>
        [...node.childNodes].map((child) => child.textContent).join("; "),
      ),
      warnings: texts(".warning").join("\n"),
      faulty_lines: texts(".lines .fault .number").map(Number),
      stepped_line: Number(texts(".story .lines :is(.read, .write) .number")[0] ?? 0),
      history: all(".history tr:has(td)").map(
        (row) => `${texts("th", row)}: ${texts("td", row).join(" ")}`,
      ),
      film: film.map(({ text }) => text),
      film_pictures: new Set(film.map(({ pixels }) => pixels)).size,
      nodes: texts(".graph .command text"),
      wires: all(".wires path").length,
      boards: boardsIn("figure:has(canvas):not(.photograph figure)"),
      photograph: boardsIn(".photograph figure:has(canvas)"),
      edges: all(".graph .scroller .edge")
        .map((edge) => edge.classList[1])
        .sort(),
      overlapping: overlappingBars(),
      traffic: trafficReport(),
      images: all("img").length,
      links: all("[src], [href]").length,
      fetched: performance.getEntriesByType("resource").map((entry) => entry.name),
    };
  }

  // The pairs of commands that the timeline draws as running at once.
  function overlappingBars() {
    const bars = all(".timeline .command").map((bar) => ({
      name: texts("title", bar)[0].split(" ").at(-1),
      box: bar.querySelector("rect").getBoundingClientRect(),
    }));
    return bars.flatMap((a, i) =>
      bars
        .slice(i + 1)
        .filter((b) => a.box.left < b.box.right && b.box.left < a.box.right)
        .map((b) => `${a.name} ${b.name}`),
    );
  }

  let outcome;
  try {
    for (const [action, ...details] of JSON.parse(document.getElementById("steps").textContent))
      await actions[action](...details);
    outcome = report();
  } catch (error) {
    outcome = { errors: [...errors, error.stack] };
  }
  // Escaped so that the browser's dump of the page leaves it as it is.
  const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(outcome).replace(/[<>&\u00a0]/g, escape);
  document.body.replaceChildren(
    Object.assign(document.createElement("output"), { textContent: json }),
  );
})();
