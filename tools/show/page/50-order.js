// The commands of one case, and what orders them.

/** The checks' own commands stay out, unless the answer has to do with them. */
function commandsWorthDrawing({ commands, calls, missing, needless }) {
  const own = commands.filter((command) => command.by_answer);
  const involved = new Set([
    ...own.flatMap((command) => [command.id, ...command.wait_list]),
    ...calls.flatMap((call) => call.saw),
    ...[...missing, ...needless].flat(),
  ]);
  return commands.filter((command) => involved.has(command.id));
}

/** Each command's step: the first at which all that it comes after have ended. */
function stepsBy(commands, earlierThan, lengthOf = () => 1) {
  const steps = new Map();
  const stepOf = (command) => {
    if (!steps.has(command)) {
      steps.set(command, 0); // Ends a circle of waits.
      steps.set(
        command,
        largest(earlierThan(command).map((other) => stepOf(other) + lengthOf(other))),
      );
    }
    return steps.get(command);
  };
  commands.forEach(stepOf);
  return steps;
}

class Order {
  constructor(record) {
    this.commands = commandsWorthDrawing(record).map((command, i) => ({
      ...command,
      label: `${i + 1}. ${command.name.replace(/^the /, "")}`,
    }));
    this.byId = new Map(this.commands.map((command) => [command.id, command]));
    for (const command of this.commands) command.earlier = this.withIds(command.past);
    this.faults = ["missing", "needless"].flatMap((kind) =>
      [...groupBy(record[kind], String).values()]
        .map(([pair]) => this.withIds(pair))
        .filter((pair) => pair.length === 2)
        .map(([from, to]) => ({ from, to, kind })),
    );
    this.edges = this.commands.flatMap((command) => this.edgesInto(command));
    let number = 0;
    this.queues = [...groupBy(this.commands, (command) => command.queue)].map(
      ([queue, commands]) => ({
        name: queue ? `Queue ${++number}` : "Set by the host",
        mode: queue && (commands[0].in_order ? "in order" : "out of order"),
        commands,
      }),
    );
  }

  withIds(ids) {
    return ids.map((id) => this.byId.get(id)).filter(Boolean);
  }

  // Every event that the student listed, and of the rest only what no other edge implies.
  edgesInto(to) {
    const implied = (from) => to.earlier.some((other) => other.earlier.includes(from));
    const kindOf = (from) => {
      if (to.wait_list.includes(from.id)) return "event";
      const fences = [from, to].some(({ name }) => /barrier|marker/.test(name));
      return to.queue && from.queue === to.queue && (to.in_order || fences) ? "queue" : "host";
    };
    const listed = this.withIds(to.wait_list);
    const direct = new Set([...listed, ...to.earlier.filter((from) => !implied(from))]);
    return [...direct].map((from) => ({ from, to, kind: kindOf(from) }));
  }

  faultsOf(kind) {
    return this.faults.filter((fault) => fault.kind === kind);
  }
}

const LABEL = { letter: 6.6, padding: 8 };

/** How wide a box must be for the longest of these commands' labels. */
function widthForLabels(commands) {
  const letters = largest(commands.map(({ label }) => label.length));
  return Math.ceil(letters * LABEL.letter) + LABEL.padding + 1;
}

function commandBox(command, { x, y, w, h }, point, ...details) {
  const letters = Math.floor((w - LABEL.padding) / LABEL.letter);
  const label =
    command.label.length > letters ? command.label.replace("kernel ", "") : command.label;
  const lines = [label.length > letters ? `${label.slice(0, letters - 1)}…` : label, ...details];
  const kind = command.name.includes("kernel")
    ? "kernel"
    : command.bytes > 0
      ? "transfer"
      : "other";
  const box = svg(
    "g",
    {
      class: `command ${kind}${command.ran ? "" : " held"}`,
      tabindex: 0,
      onpointerenter: () => point(command),
      onfocus: () => point(command),
    },
    svg("title", {}, command.label),
    svg("rect", { x, y, width: w, height: h, rx: kind === "kernel" ? 2 : 12 }),
    lines.map((text, i) =>
      svg(
        "text",
        {
          x: x + w / 2,
          y: y + h / 2 + 4 + 14 * (i - details.length / 2),
          class: i > 0 ? "detail" : "",
        },
        text,
      ),
    ),
  );
  command.boxes.push(box);
  return box;
}
