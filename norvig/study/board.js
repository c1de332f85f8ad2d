// The grid of candidates.

/** One square: a slot for each digit, or one large digit once it is solved. */
class SquareView {
  constructor(name, digits, given, clashes, onPick) {
    this.name = name;
    this.digits = digits;
    this.given = given; // the candidates that it starts with
    this.clashes = clashes; // whether it is a clue that a peer repeats
    this.element = element("div");
    this.element.dataset.square = name;
    this.element.onclick = ({ target }) => onPick(name, target.dataset.digit);
  }

  left({ losses }) {
    return this.given.filter((digit) => !losses.get(this.name)?.has(digit));
  }

  show(moment, unit) {
    const { event, guessed } = moment;
    const left = this.left(moment);
    const target = event.square === this.name;
    const named = event.because?.includes(this.name);
    // A square keeps its slots while we watch it lose a candidate, or learn that it should not.
    const watched = target && this.given.length > 1 && ["eliminate", "fault"].includes(event.kind);
    const solved = left.length === 1 && !watched;
    const origin = guessed.has(this.name) ? "guessed" : this.given.length > 1 ? "forced" : "clue";
    const className = classes({
      square: true,
      open: !solved,
      [origin]: solved,
      target,
      cause: named && event.kind !== "guess",
      rival: named && event.kind === "guess",
      clash: this.clashes || (event.kind === "contradiction" && solved && (target || named)),
      inspected: moment.inspected === this.name,
      "in-unit": unit.includes(this.name),
    });
    const slots = solved ? [] : this.digits.map((digit) => this.slotClass(digit, moment, target));
    this.draw(className, solved ? left[0] : "", slots);
  }

  /** A candidate lost since the latest guess is struck out; one lost earlier fades to a dot. */
  slotClass(digit, { event, node, losses }, target) {
    if (!this.given.includes(digit)) return "never";
    const lostAt = losses.get(this.name)?.get(digit);
    const focus = target && digit === event.digit;
    const recent = focus || (node.parent && lostAt > node.step);
    const gone = lostAt !== undefined;
    return classes({ focus, struck: gone && recent, faded: gone && !recent });
  }

  /** Most squares look the same from one step to the next, and are left alone. */
  draw(className, answer, slots) {
    if (className !== this.element.className) this.element.className = className;
    const content = answer + slots.join();
    if (content === this.content) return;
    this.content = content;
    this.element.replaceChildren(answer, ...slots.map((slot, i) => this.slot(slot, i)));
  }

  slot(className, index) {
    const slot = element("span", className, className === "faded" ? "·" : this.digits[index]);
    slot.dataset.digit = this.digits[index];
    return slot;
  }
}

class Board {
  constructor({ squares, units, digits, masks, clashing }, onPick) {
    this.units = units;
    this.views = new Map();
    squares.forEach((name, index) => {
      const given = digits.filter((_, bit) => (masks[index] >> bit) & 1);
      this.views.set(name, new SquareView(name, digits, given, clashing.includes(name), onPick));
    });
    byId("board").prepend(...[...this.views.values()].map((view) => view.element));
    digits.forEach((_, index) => {
      byId("row-names").append(element("span", "", squares[index * digits.length][0]));
      byId("column-names").append(element("span", "", index + 1));
    });
    const { style } = byId("sheet");
    style.setProperty("--size", digits.length);
    style.setProperty("--slots", Math.ceil(Math.sqrt(digits.length)));
    style.setProperty("--digit-length", digits.at(-1).length);
    // Container units could do this, but they restyle every square at every step.
    new ResizeObserver(([{ target }]) => {
      style.setProperty("--room", `${Math.min(target.offsetWidth, target.offsetHeight)}px`);
    }).observe(byId("viewport"));
  }

  show(moment) {
    const unit = this.units[moment.event.unit] ?? [];
    for (const view of this.views.values()) view.show(moment, unit);
  }

  /** The candidates that a square starts with. */
  given(square) {
    return this.views.get(square).given;
  }

  /** Those that it still has at this moment. */
  left(square, moment) {
    return this.views.get(square).left(moment);
  }
}
