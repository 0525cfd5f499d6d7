// Opens the view "Your predictions", clicks on a picture, and replaces the page with what it shows.
// cnn_test.cpp appends this script, after the number `picture`.

(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const opened = all(".tabs [aria-pressed=true]")[0].textContent;
  all(".tabs button")
    .find((tab) => tab.textContent === "Your predictions")
    .click();
  all(".garment")[picture].click();
  const different = new Set(all(".garment canvas").map((canvas) => canvas.toDataURL()));
  const textContent = [
    `opens on: ${opened}`,
    `drawn: ${different.size}`,
    `marked: ${all(".garment.missed").length}`,
    `winner: ${all(".scores .winner th")[0]?.textContent}`,
    all(".panel")[0].innerText,
  ].join("\n");
  document.body.replaceChildren(Object.assign(document.createElement("output"), { textContent }));
})();
