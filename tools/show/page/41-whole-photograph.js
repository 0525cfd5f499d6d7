// A photograph at its full size, before and after. Both are PNG files beside the page.

function pictureFigure(title, caption, address, description = `${title}, ${caption}`) {
  return html(
    "figure",
    {},
    html("figcaption", {}, html("b", {}, title), html("span", {}, caption)),
    html("a", { href: address }, html("img", { src: address, alt: description })),
  );
}

function wholePhotographSection({ name, finding, whole }) {
  const description = `${whole.name}, ${sizeText(whole.shape)}`;
  return html(
    "section.photograph",
    {},
    html("h3", {}, "On a photograph ", html("span.note", {}, name)),
    finding && note(`On this picture, ${finding}`),
    whole.file && [
      html(
        "div.boards.whole",
        {},
        pictureFigure("Before", "", whole.original, `${description}, before your code`),
        pictureFigure("After", "your code", whole.file, `${description}, after your code`),
      ),
      note(`${description}. Click it for its full size: it is ${whole.file}, beside this page.`),
    ],
  );
}
