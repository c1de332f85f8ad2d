// The panel that says why one square lost each of its candidates.

class Inspector {
  constructor(timeline, board, squares, onSeek) {
    this.timeline = timeline;
    this.board = board;
    this.onSeek = onSeek;
    this.menu = byId("inspected");
    this.menu.append(...squares.map((name) => new Option(name)));
    this.menu.onchange = () => this.pick(this.menu.value);
  }

  /** Look at this square from now on, and first at this digit of it, if one is given. */
  pick(square, digit) {
    this.menu.value = square;
    this.digit = digit;
    this.show(this.moment);
  }

  show(moment) {
    this.moment = moment;
    const square = this.menu.value;
    const losses = [...(moment.losses.get(square) ?? [])];
    losses.sort(([one], [other]) => (other === this.digit) - (one === this.digit));
    const rows = losses.map(([digit, step]) => this.row(digit, step));
    byId("losses").replaceChildren(...rows, element("p", "", this.remark(square, losses)));
    byId("losses").scrollTop = 0;
  }

  row(digit, step) {
    const { text } = this.timeline.events[step];
    const when = element("small", "", `step ${step.toLocaleString("en")}`);
    const row = element("button", classes({ asked: digit === this.digit }), text, when);
    row.onclick = () => this.onSeek(step);
    return row;
  }

  remark(square, losses) {
    if (!square) return "Click a square, or a removed candidate in it, to see why it went.";
    const given = this.board.given(square);
    if (given.length === 1) return `${square} is a clue.`;
    if (this.digit && !given.includes(this.digit)) {
      return `${this.digit} is not among the pencil marks of ${square}.`;
    }
    return losses.length ? "" : `${square} has lost no candidate yet.`;
  }
}
