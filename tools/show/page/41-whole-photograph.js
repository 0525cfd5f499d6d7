// A photograph at its full size, which is a PNG file beside the page.

function wholePhotographSection({ name, finding, whole }) {
  const description = `${whole.name}, ${sizeText(whole.shape)}, after your code`;
  return html(
    "section.photograph.whole",
    {},
    html("h3", {}, "On a photograph ", html("span.note", {}, name)),
    finding && note(`On this picture, ${finding}`),
    whole.file && [
      html("a", { href: whole.file }, html("img", { src: whole.file, alt: description })),
      note(`${description}. Click it for its full size: it is ${whole.file}, beside this page.`),
    ],
  );
}
