// One request of a warp: its lanes, and the sectors or banks that serve them.
// The sizes are those of common/trace/kernel/traffic.hpp, which does the counting.

const WARP_LANES = 32;
const BANKS = 32;
const WORD_BYTES = 4;
const SECTOR_BYTES = 32;
const SECTOR_WORDS = SECTOR_BYTES / WORD_BYTES;
const MOST_SECTORS_DRAWN = 96;

/** A Map from each word that a request touches, lowest first, to the lanes that want it. */
function wantedWords(request) {
  const wants = request.lanes.flatMap(([lane, , address, size]) => {
    const first = Math.floor(address / WORD_BYTES);
    const count = Math.ceil((address + size) / WORD_BYTES) - first;
    return range(count, first).map((word) => ({ word, lane }));
  });
  wants.sort((a, b) => a.word - b.word);
  const byWord = [...groupBy(wants, ({ word }) => word)];
  return new Map(byWord.map(([word, all]) => [word, all.map(({ lane }) => lane)]));
}

function wordCell(word, lanes, look = "") {
  if (!lanes) return html("span.word", { title: `word ${word}: moved, but not wanted` }, "·");
  const title = `word ${word}: ${lanes.length > 1 ? "lanes" : "lane"} ${lanes.join(", ")}`;
  const text = lanes.length > 1 ? `×${lanes.length}` : `${lanes[0]}`;
  return html(`span.word.wanted${look}`, { title, "data-lanes": lanes.join() }, text);
}

function warpRow(request) {
  const elements = new Map(request.lanes.map(([lane, element]) => [lane, element]));
  const cells = range(WARP_LANES).map((lane) =>
    html(
      "div",
      {},
      html("small", {}, `${lane}`),
      elements.has(lane)
        ? html("span.word.wanted", { "data-lanes": lane }, `[${elements.get(lane)}]`)
        : html("span.word", { title: "takes no part" }, "·"),
    ),
  );
  return html("div.warp", {}, cells);
}

function sectorPicture(words) {
  const sectors = [...groupBy(words.keys(), (word) => Math.floor(word / SECTOR_WORDS)).keys()];
  const boxes = sectors.slice(0, MOST_SECTORS_DRAWN).map((sector) =>
    html(
      "div.sector",
      {},
      html("small", {}, `bytes ${sector * SECTOR_BYTES} to ${(sector + 1) * SECTOR_BYTES - 1}`),
      range(SECTOR_WORDS, sector * SECTOR_WORDS).map((word) => wordCell(word, words.get(word))),
    ),
  );
  const rest = sectors.length - boxes.length;
  return [
    note(
      "The sectors that move. A cell is 4 bytes, and names the lane that wants it; " +
        "×4 stands for four lanes. A dot is a word that is moved but not used.",
    ),
    html("div.sectors", {}, boxes),
    rest > 0 && note(`And ${countOf(rest, "more sector")}.`),
  ];
}

function bankPicture(words, { taken, fewest }) {
  const queues = groupBy(words.keys(), (word) => word % BANKS);
  const column = (selector, head, cells) => html(selector, {}, html("small", {}, head), cells);
  const turns = range(taken, 1).map((turn) => html("small.turn", {}, `turn ${turn}`));
  const banks = range(BANKS).map((bank) =>
    column(
      "div.bank",
      `${bank}`,
      (queues.get(bank) ?? []).map((word, turn) =>
        wordCell(word, words.get(word), turn < fewest ? "" : ".late"),
      ),
    ),
  );
  return [
    note(
      "The queue at each bank, which serves one word in a turn. A cell is a word, and names the " +
        "lane that wants it; ×4 stands for four lanes, which are served at once.",
    ),
    html("div.banks", {}, column("div", "bank", turns), banks),
  ];
}

/** "16 sectors, where 4 would be enough". */
function costText({ taken, fewest }, unit) {
  return countOf(taken, unit) + (taken > fewest ? `, where ${fewest} would be enough` : "");
}

function priceOf(site, request) {
  if (request.taken === 0) return "Constant memory and images have caches, and cost no sectors.";
  if (site.memory === "local") {
    const verdict = request.taken > request.fewest ? "A bank conflict" : "No bank conflict";
    return `${verdict}: it takes ${costText(request, "turn")}.`;
  }
  const verdict = request.taken > request.fewest ? "Not fully coalesced" : "Coalesced";
  return `${verdict}: it moves ${costText(request, "sector")}.`;
}

/** Pointing at a lane lights up its words, and the reverse. */
function requestPicture(site, request) {
  const words = wantedWords(request);
  const lanesOf = (cell) => cell.dataset?.lanes?.split(",") ?? [];
  const light = ({ target }) => {
    const pointed = lanesOf(target);
    for (const cell of picture.querySelectorAll("[data-lanes]")) {
      const shares = lanesOf(cell).some((lane) => pointed.includes(lane));
      cell.classList.toggle("lit", shares);
    }
  };
  const picture = html(
    `section.request.${OPERATIONS[site.operation]}`,
    { onpointerover: light, onpointerleave: light },
    html("h3", {}, `One request, by ${request.by}`),
    html(request.taken > request.fewest ? "p.price.dear" : "p.price", {}, priceOf(site, request)),
    note(`The lanes, each with the element of ${site.name} at which its access starts.`),
    warpRow(request),
    request.taken > 0 &&
      (site.memory === "local" ? bankPicture(words, request) : sectorPicture(words)),
  );
  return picture;
}
