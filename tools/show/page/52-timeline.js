// The commands on a timeline: each as early as its waits allow, so what may overlap does.

const BAR = { left: 106, h: 28, down: 36, gap: 6, narrowest: 70, widest: 150 };

/** A missing wait may do no harm while all commands take as long, so its first one is made slow. */
function schedule(order) {
  const earlierThan = (command) => command.earlier;
  const even = stepsBy(order.commands, earlierThan);
  const [missing] = order.faultsOf("missing");
  const lead = missing ? even.get(missing.to) - even.get(missing.from) : 0;
  const slow = lead > 0 ? missing.from : null;
  const lengthOf = (command) => (command === slow ? lead + 1 : 1);
  const steps = stepsBy(order.commands, earlierThan, lengthOf);
  return { steps, slow, endOf: (command) => steps.get(command) + lengthOf(command) };
}

/** Spreads a queue's commands over tracks, so that none covers another. */
function tracksOf({ commands }, { steps, endOf }) {
  const tracks = [];
  for (const command of [...commands].sort((a, b) => steps.get(a) - steps.get(b))) {
    const free = tracks.find((track) => endOf(track.at(-1)) <= steps.get(command));
    free ? free.push(command) : tracks.push([command]);
  }
  return tracks;
}

function commandTimeline(order, room, point) {
  const { steps, slow, endOf } = schedule(order);
  const count = largest(order.commands.map(endOf));
  const across = Math.min(
    Math.max(Math.floor((room - BAR.left - 4) / count), BAR.narrowest),
    Math.max(BAR.widest, widthForLabels(order.commands) + BAR.gap),
  );
  const width = BAR.left + count * across + 4;
  const boxes = new Map();
  let top = 18;
  const lanes = order.queues.map((queue) => {
    const tracks = tracksOf(queue, { steps, endOf });
    const height = tracks.length * BAR.down + 8;
    tracks.forEach((commands, track) => {
      for (const command of commands) {
        const [x, end] = [steps.get(command), endOf(command)].map(
          (step) => BAR.left + step * across,
        );
        boxes.set(command, { x, y: top + 8 + track * BAR.down, w: end - x - BAR.gap, h: BAR.h });
      }
    });
    const lane = [
      svg("rect", { class: "lane", y: top, width, height, rx: 6 }),
      svg("text", { class: "lane-name", x: 8, y: top + 19 }, queue.name),
      svg("text", { class: "lane-name", x: 8, y: top + 34 }, queue.mode),
    ];
    top += height + 4;
    return lane;
  });
  const ticks = range(count).map((step) =>
    svg("text", { class: "lane-name", x: BAR.left + step * across + 2, y: 12 }, `step ${step + 1}`),
  );
  const bars = order.commands.map((command) => commandBox(command, boxes.get(command), point));
  const frames = order.faults.flatMap(({ from, to, kind }) =>
    [from, to].map((command) => {
      const { x, y, w, h } = boxes.get(command);
      return svg("rect", {
        class: `frame ${kind}`,
        x: x - 1,
        y: y - 1,
        width: w + 2,
        height: h + 2,
        rx: 3,
      });
    }),
  );
  return html(
    "section.timeline",
    {},
    html("h3", {}, "What may overlap"),
    note(
      "This picture uses no measured times. A command takes one step, and starts as early as it may.",
      slow && ` Only “${slow.label}” is drawn longer, to show what happens when it is slow.`,
    ),
    html("div.scroller", {}, svg("svg", { width, height: top }, lanes, ticks, bars, frames)),
  );
}
