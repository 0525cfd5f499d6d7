// Builds elements. Strings only ever become text nodes, so nothing a student wrote is markup.
"use strict";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  return refill(node, children);
}

/** Children may be nested in arrays; those that are false, null or empty are left out. */
function refill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** `selector` is a tag with its classes: "p.note". */
function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  for (const name of classes) node.classList.add(name);
  return filled(node, attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A Bézier curve, from its four points. */
function curve([start, ...rest]) {
  return svg("path", { d: `M${start} C${rest.join(" ")}` });
}

function note(...children) {
  return html("p.note", {}, children);
}

function dropDown(label, options, chosen, choose) {
  const list = html(
    "select",
    { onchange: () => choose(list.selectedIndex) },
    options.map((option) => html("option", {}, option)),
  );
  list.selectedIndex = chosen;
  return html("label.picker", {}, label, list);
}

function buttonRow(options, chosen, choose) {
  const press = (index) =>
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === index));
  const buttons = options.map((option, i) =>
    html("button", { onclick: () => (press(i), choose(i)) }, option),
  );
  press(chosen);
  return html("div.buttons", {}, buttons);
}

/** Nothing, when there is nothing to choose. */
function picker(label, options, chosen, choose) {
  if (options.length < 2) return null;
  if (options.length > 4) return dropDown(label, options, chosen, choose);
  return html("div.picker", {}, label, buttonRow(options, chosen, choose));
}
