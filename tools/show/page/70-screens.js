// Draws the frames of a film, which common/check/animation.hpp describes.
// A screen has a canvas, a legend, and paint(frame), which returns a few words on that frame.

function cellScreen({ shape: [columns, rows], frames }, room) {
  const colours = themeColours();
  const side = Math.max(2, Math.floor(Math.min(room.width / columns, room.height / rows)));
  const { canvas, pen } = canvasOf(columns * side, rows * side);
  const alive = { fill: colours.ink };
  const looks = {
    ".": {},
    "#": alive,
    "+": { ...alive, wrong: true },
    "-": { wrong: true },
    "?": { garbage: true },
  };
  const occurs = (letter) => frames.some((frame) => frame.includes(letter));
  const paint = (frame) => {
    const cells = [...frame];
    const size = side > SMALLEST_MARKED_CELL ? side - 1 : side;
    cells.forEach((letter, i) => {
      const [x, y] = placeIn([columns, rows], i).map((at) => at * side);
      drawCell(pen, looks[letter], colours, { x, y, w: size, h: size });
    });
    const count = (letters) => cells.filter((letter) => letters.includes(letter)).length;
    return [countOf(count("#+"), "live cell"), count("+-?") > 0 && `${count("+-?")} wrong`];
  };
  const legend = cellLegend([
    [alive, "alive"],
    occurs("+") && [looks["+"], "alive, and should be dead"],
    occurs("-") && [looks["-"], "dead, and should be alive"],
    occurs("?") && [looks["?"], "garbage: neither 0 nor 1"],
  ]);
  return { canvas, legend, paint: (index) => paint(frames[index]) };
}

const SKY = { colour: "#0b0e14", reach: 1000, heightShare: 9 / 16, trail: 3 };

function bodyScreen({ masses, frames }, room) {
  const width = Math.floor(Math.min(room.width, room.height / SKY.heightShare));
  const height = Math.floor(width * SKY.heightShare);
  const { canvas, pen } = canvasOf(width, height);
  const colours = themeColours();
  const scale = width / (2 * SKY.reach);
  const heaviest = largest(masses);
  const placeOf = (index, body) => {
    const [x, y] = lanesAt(frames[index], 2, body);
    return x === null || y === null ? null : [width / 2 + x * scale, height / 2 - y * scale];
  };
  const drawBody = (index, body) => {
    const place = placeOf(index, body);
    if (!place) return;
    const past = range(SKY.trail + 1).map((back) => placeOf(Math.max(index - back, 0), body));
    pen.strokeStyle = pen.fillStyle = placeOf(0, body)[0] < width / 2 ? colours.read : colours.write;
    pen.globalAlpha = 0.3;
    pathThrough(pen, ...past.filter(Boolean));
    pen.stroke();
    pen.globalAlpha = 1;
    pen.beginPath();
    pen.arc(...place, 1.3 + 5 * Math.cbrt(masses[body] / heaviest), 0, 2 * Math.PI);
    pen.fill();
  };
  const paint = (index) => {
    pen.fillStyle = SKY.colour;
    pen.fillRect(0, 0, width, height);
    masses.forEach((_, body) => drawBody(index, body));
    const places = masses.map((_, body) => placeOf(index, body)).filter(Boolean);
    const inView = places.filter(([x, y]) => x >= 0 && x < width && y >= 0 && y < height);
    const lost = masses.length - places.length;
    return [`${inView.length} of ${masses.length} in view`, lost > 0 && `${lost} not a number`];
  };
  const legend = cellLegend([
    [{ fill: colours.read }, "started on the left"],
    [{ fill: colours.write }, "started on the right"],
  ]);
  return { canvas, legend, paint };
}
