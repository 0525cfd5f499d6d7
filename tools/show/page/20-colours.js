// Colours for canvases. The named ones are the style sheet's, so they follow light and dark.

const CIVIDIS = [
  [0, 34, 78],
  [53, 69, 108],
  [102, 105, 112],
  [148, 142, 119],
  [200, 184, 102],
  [254, 232, 56],
];
const GREYS = [
  [0, 0, 0],
  [255, 255, 255],
];
const DARK_INK = "#14181d";

function themeColours() {
  const style = getComputedStyle(document.documentElement);
  const names = "paper cell ink faint rule read write near-read near-write fault garbage";
  return Object.fromEntries(
    names.split(" ").map((name) => [name, style.getPropertyValue(`--${name}`)]),
  );
}

/** Gives a value's look on a ramp that spans `values`. */
function shading(values, ramp) {
  const numbers = values.filter(Number.isFinite).sort((a, b) => a - b);
  // A few huge values must not press all the others into one shade.
  const spare = Math.floor(numbers.length / 200);
  const low = numbers[spare] ?? 0;
  const span = numbers[numbers.length - 1 - spare] - low || 1;
  return (value) => {
    if (!Number.isFinite(value)) return { garbage: true };
    const share = Math.min(Math.max((value - low) / span, 0), 1);
    const at = share * (ramp.length - 1);
    const stop = Math.min(Math.floor(at), ramp.length - 2);
    const mixed = ramp[stop].map((from, i) => from + (ramp[stop + 1][i] - from) * (at - stop));
    return { fill: `rgb(${mixed.map(Math.round)})`, ink: share < 0.5 ? "#fff" : DARK_INK };
  };
}
