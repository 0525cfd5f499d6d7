// The view "Your predictions": real pictures, each with the class that the answer scores highest.

/** The class with the highest score, or null unless all the scores are numbers. */
function winnerOf(scores) {
  return scores.length > 0 && scores.every(Number.isFinite)
    ? scores.indexOf(Math.max(...scores))
    : null;
}

function garmentsOf({ classes, side, pixels, labels, scores }) {
  const scoresWrong = new Set(scores?.wrong.map((index) => Math.floor(index / classes.length)));
  return labels.map((label, number) => {
    const [actual, expected] = [scores?.actual, scores?.expected].map((all) =>
      lanesAt(all ?? [], classes.length, number),
    );
    return {
      number,
      label,
      actual,
      expected,
      pixels: lanesAt(pixels, side * side, number),
      predicted: winnerOf(actual),
      scoresWrong: scoresWrong.has(number),
    };
  });
}

function garmentCanvas({ pixels }, side) {
  const canvas = html("canvas", { width: side, height: side });
  const colours = pixels.flatMap((grey) => [grey, grey, grey, 255]);
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(colours), side), 0, 0);
  return canvas;
}

function garmentButton(garment, { classes, side }, choose) {
  const { label, predicted } = garment;
  const missed = predicted !== null && predicted !== label;
  return html(
    `button.garment${missed ? ".missed" : ""}`,
    { onclick: choose },
    garmentCanvas(garment, side),
    html("b", {}, predicted === null ? GARBAGE : `${missed ? "✗ " : ""}${classes[predicted]}`),
    predicted !== label && html("small", {}, `is: ${classes[label]}`),
  );
}

/** A bar for each score, from the lowest of them. */
function scoreTable({ actual, expected, predicted, scoresWrong }, classes) {
  const numbers = actual.filter(Number.isFinite);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const row = (name, i) => {
    const share = Number.isFinite(actual[i]) ? (actual[i] - low) / (high - low || 1) : 0;
    return html(
      i === predicted ? "tr.winner" : "tr",
      {},
      html("th", {}, name),
      html("td.length", {}, html("div", { style: `width: ${100 * share}%` })),
      html("td", {}, shortValue(actual[i])),
      scoresWrong && html("td", {}, shortValue(expected[i])),
    );
  };
  const heads = ["", "", "yours", ...(scoresWrong ? ["expected"] : [])];
  const head = heads.map((text) => html("td.note", {}, text));
  return html("table.scores", {}, html("tr", {}, head), classes.map(row));
}

function garmentStory(garment, { classes, side }) {
  const { number, label, predicted, scoresWrong, actual } = garment;
  const remark = scoresWrong
    ? warning("case", "These are not the network's scores,", "so your code has a mistake.")
    : predicted !== null &&
      predicted !== label &&
      note("Your scores are right. It is the network that is mistaken here.");
  return [
    html("h3", {}, `Picture ${number}: ${classes[label]}`),
    garmentCanvas(garment, side),
    actual.length > 0 && scoreTable(garment, classes),
    remark,
  ];
}

function predictionTally(garments, { scores }) {
  if (!scores) return "Your code returns no scores for these pictures yet.";
  const count = (test) => garments.filter(test).length;
  const yours = count(({ predicted, label }) => predicted === label);
  const possible = count(({ expected, label }) => winnerOf(expected) === label);
  const scoresWrong = count((garment) => garment.scoresWrong);
  return (
    `${yours} of ${garments.length} predictions are right. ` +
    (scoresWrong === 0
      ? "All your scores are the network's, which makes some mistakes of its own."
      : `The scores of ${countOf(scoresWrong, "picture")} are wrong; the right ones get ${possible}.`)
  );
}

function exerciseView({ viewRecord, verdict, launcher }) {
  const [sample] = viewRecord.view;
  const shape = `${sample.classes.length},${sample.labels.length}`;
  const scores = viewRecord.results.find((result) => result.shape.join() === shape);
  const predictions = { ...sample, scores };
  const garments = garmentsOf(predictions);
  let chosen = garments.find((garment) => garment.scoresWrong)?.number ?? 0;
  const draw = (panel) => {
    const story = html("aside.story.garment-story", { "aria-live": "polite" });
    const choose = (number) => {
      chosen = number;
      buttons.forEach((button, i) => button.setAttribute("aria-current", i === number));
      refill(story, garmentStory(garments[number], predictions));
    };
    const buttons = garments.map((garment, i) =>
      garmentButton(garment, predictions, () => choose(i)),
    );
    choose(chosen);
    refill(
      panel,
      html("p.tally", {}, predictionTally(garments, predictions)),
      note(
        "Click on a picture to see its ten scores; ",
        html("code", {}, `${launcher} classify`),
        " tries all 10,000. They are from Fashion-MNIST, © 2017 Zalando SE, under the MIT licence.",
      ),
      html("div.columns", {}, html("div.garments", {}, buttons), story),
    );
  };
  // A mistake is easier to find in a small case.
  const fit = verdict.status === "passed" ? FIT.reward : FIT.aside;
  return { title: "Your predictions", fit, draw };
}
