// The panel that says why one square lost each of its candidates.

class Inspector {
  constructor(timeline, board, squares, onSeek) {
    this.timeline = timeline;
    this.board = board;
    this.onSeek = onSeek;
    this.pane = byId("losses");
    byId("inspected").append(...squares.map((name) => new Option(name)));
  }

  /** Look at this square from now on, and first at this digit of it, if one is given. */
  pick(square, digit) {
    byId("inspected").value = square;
    this.digit = digit;
    this.pane.scrollTop = 0;
  }

  show(moment) {
    const square = moment.inspected;
    const losses = moment.losses.get(square) ?? new Map();
    const asked = losses.get(this.digit);
    const decision = square ? this.timeline.decision(square, moment) : undefined;
    const steps = new Set([asked, decision, ...this.byInterest([...losses.values()])]);
    steps.delete(undefined);
    const rows = [...steps].map((step) => this.row(step, step === asked, step === decision));
    this.replaceRows(rows, this.remark(square, rows));
    const left = square ? this.board.left(square, moment) : [];
    byId("left").textContent = left.length > 1 ? `It may be ${left.join(" ")}` : "";
  }

  /** Sort the steps latest first, but put the routine removals by a solved peer after all others. */
  byInterest(steps) {
    const isRoutine = (step) => this.timeline.events[step].rule === "naked_single";
    return steps.sort((one, other) => isRoutine(one) - isRoutine(other) || other - one);
  }

  /** Show these rows. The focus, if a row had it, goes to the same step's row, or to the pane. */
  replaceRows(rows, remark) {
    const focused = this.pane.contains(document.activeElement) && document.activeElement;
    this.pane.replaceChildren(...rows, element("p", "", remark));
    if (focused) (rows.find((row) => row.value === focused.value) ?? this.pane).focus();
  }

  row(step, asked, deciding) {
    const { text } = this.timeline.events[step];
    const when = element("small", "", `step ${step.toLocaleString("en")}`);
    const row = element("button", classes({ asked, deciding }), text.split(". ")[0], when);
    row.value = step;
    row.onclick = () => this.onSeek(step);
    return row;
  }

  remark(square, rows) {
    if (!square) return "Click a square, or a removed candidate in it, to see why it went.";
    const given = this.board.given(square);
    if (given.length === 1) return `${square} is a clue.`;
    if (this.digit && !given.includes(this.digit)) {
      return `${this.digit} is not among the pencil marks of ${square}.`;
    }
    return rows.length ? "" : `${square} has lost no candidate yet.`;
  }
}
