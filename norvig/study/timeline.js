// The events of a trace, arranged as the search tree, so that any step can be shown at once.

// For each outcome of a search: the words of the badge, and of the tree's last row if it has any.
const OUTCOMES = {
  solved: { badge: "✓ Solved", lastRow: "✓ solution" },
  multiple: { badge: "✓ One of several solutions", lastRow: "✓ a solution" },
  invalid: { badge: "✗ The clues clash" },
  unsolvable: { badge: "✗ No solution" },
  unsound: { badge: "⚠ The strategy is at fault" },
  unchecked: { badge: "? No answer, and not checked" },
  capped: { badge: "… Unfinished", lastRow: "… stopped here" },
  timeout: { badge: "… Unfinished", lastRow: "… stopped here" },
};
const OUTCOME = OUTCOMES[document.body.dataset.outcome];

/** The clues, or one guess, and what came of it before the next guess. */
class SearchNode {
  constructor(parent, step, row) {
    this.parent = parent;
    this.step = step;
    this.row = row; // its place among all the nodes
    this.eliminations = []; // the steps at which a candidate went
    this.placements = []; // the steps at which a square was forced
    this.contradiction = undefined; // the step at which it failed, if it did
  }

  /** The nodes from the clues down to this one. */
  path() {
    const nodes = [];
    for (let node = this; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }
}

class Timeline {
  constructor({ events, order, depths }) {
    this.events = order.map((index) => events[index]);
    this.depths = depths;
    this.last = order.length - 1;
    this.nodes = [];
    this.nodeAt = []; // for each step
    this.fault = undefined; // the step that names a strategy's first mistake, if there is one
    const path = [];
    this.events.forEach(({ kind }, step) => {
      const depth = depths[step];
      if (kind === "start" || kind === "guess") {
        path[depth] = new SearchNode(path[depth - 1], step, this.nodes.length);
        this.nodes.push(path[depth]);
      }
      const node = path[depth];
      if (kind === "eliminate") node.eliminations.push(step);
      if (kind === "place") node.placements.push(step);
      if (kind === "contradiction") node.contradiction ??= step;
      if (kind === "fault") this.fault = step;
      this.nodeAt.push(node);
    });
  }

  /**
   * The state of the search just after a step. Only the path to its node counts, so the work is
   * bounded by the size of the grid, however long the trace.
   */
  moment(step) {
    const node = this.nodeAt[step];
    const path = node.path();
    const losses = new Map(); // square -> digit -> the step at which it went
    for (const at of path.flatMap(({ eliminations }) => eliminations)) {
      if (at > step) break;
      const { square, digit } = this.events[at];
      if (!losses.has(square)) losses.set(square, new Map());
      losses.get(square).set(digit, at);
    }
    const guessed = new Set(path.slice(1).map((guess) => this.events[guess.step].square));
    return { step, event: this.events[step], node, path, losses, guessed };
  }

  /** The step that forced or guessed this square's digit on the way to a moment, if one did. */
  decision(square, { path, step }) {
    const steps = path.flatMap((node) => [node.step, ...node.placements]);
    return steps.find((at) => at <= step && this.events[at].square === square);
  }

  /** The longest sentence of any step but a fault or the ending, which may be far longer. */
  longestSentence() {
    const usual = this.events.filter(({ kind }) => kind !== "fault" && kind !== "end");
    return usual.reduce((one, { text }) => (text.length > one.length ? text : one), "");
  }

  /** The nearest step of this kind in a direction (1 or -1), or undefined. */
  find(kind, from, direction) {
    for (let step = from + direction; step >= 0 && step <= this.last; step += direction) {
      if (this.events[step].kind === kind) return step;
    }
  }
}
