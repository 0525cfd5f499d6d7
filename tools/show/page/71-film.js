// Plays the film that the answer has made.

const SCREENS = { cells: cellScreen, bodies: bodyScreen };
const FRAME_MILLISECONDS = 60;

/** `state` has the frame and whether it plays, and outlives the elements. */
function filmPlayer(film, screen, state) {
  const count = film.frames.length;
  const readout = html("p.readout");
  const button = html("button", { onclick: () => play(!state.playing) });
  const slider = html("input", {
    type: "range",
    max: count - 1,
    "aria-label": "Frame",
    oninput: () => stopAt(slider.valueAsNumber),
  });
  const goTo = (frame) => {
    slider.value = state.frame = (frame + count) % count;
    const facts = [`step ${state.frame * film.steps}`, ...screen.paint(state.frame)];
    readout.textContent = facts.filter(Boolean).join(" · ");
  };
  const play = (playing) => {
    state.playing = playing;
    button.textContent = playing ? "Pause" : "Play";
  };
  const stopAt = (frame) => (play(false), goTo(frame));
  const timer = setInterval(() => {
    if (!readout.isConnected) clearInterval(timer);
    else if (state.playing) goTo(state.frame + 1);
  }, FRAME_MILLISECONDS);
  play(state.playing);
  goTo(state.frame);
  return { controls: html("div.player", {}, count > 1 && [button, slider], readout), stopAt };
}

function filmRemarks({ finding, animation: [film] = [] }) {
  const made = film ? film.frames.length - 1 : 0;
  return [
    finding && warning("case", "While the film was made:", finding.split("\n")[0]),
    !film && note("There is no film, since your code did not reach its end."),
    film && made < film.due && note(`Your code returned ${made} of the ${film.due} frames.`),
  ];
}

function filmView({ film: record, verdict }) {
  if (!record) return null;
  const [film] = record.animation ?? [];
  const state = { frame: 0, playing: !matchMedia("(prefers-reduced-motion: reduce)").matches };
  let player = null;
  const projection = (panel) => {
    const room = { width: panel.clientWidth, height: Math.max(window.innerHeight - 250, 360) };
    const screen = SCREENS[film.kind](film, room);
    filled(screen.canvas, { role: "img", "aria-label": "The film" }, []);
    player = filmPlayer(film, screen, state);
    return html(
      "figure",
      {},
      html("figcaption", {}, html("b", {}, "Your film"), html("span", {}, record.name)),
      player.controls,
      screen.canvas,
      screen.legend,
    );
  };
  const onKey = ({ key, altKey }) => {
    if (!altKey) player?.stopAt(state.frame + (key === "ArrowLeft" ? -1 : 1));
  };
  return {
    title: "The film",
    fit: verdict.status === "passed" ? FIT.reward : FIT.aside,
    draw: (panel) =>
      refill(panel, html("section.film", {}, filmRemarks(record), film && projection(panel))),
    onKey,
  };
}
