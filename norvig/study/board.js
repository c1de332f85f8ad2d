// The grid of candidates.

// Lengths in pixels
const MARGIN = 20; // for the names of the rows and columns
const LARGEST_FITTED = 96; // a square of a 4x4 gains nothing from more
const LARGEST_ZOOMED = 120; // even the 25 candidates of a square are then as large as text
const SCROLL_BAR = 18; // at most

const ZOOM_STEP = 1.6; // five such steps take a phone's 25x25 to LARGEST_ZOOMED

/** One square: a slot for each digit, or one large digit once it is solved. */
class SquareView {
  constructor(name, place, digits, given, clashes, onPick) {
    this.name = name;
    this.place = place; // in reading order, from 0
    this.digits = digits;
    this.given = given; // the candidates that it starts with
    this.clashes = clashes; // whether it is a clue that a peer repeats
    this.element = element("div");
    this.element.dataset.square = name;
    this.element.onclick = ({ target }) => onPick(name, target.dataset.digit);
  }

  /** The candidates that it still has at a moment. */
  left({ losses }) {
    return this.given.filter((digit) => !losses.get(this.name)?.has(digit));
  }

  show(moment, unit) {
    const { event, guessed, losses, step } = moment;
    const left = this.left(moment);
    const target = event.square === this.name;
    const named = event.because?.includes(this.name);
    // At the step where a square loses a candidate, it still shows its slots, even if one is left.
    const lostAt = losses.get(this.name)?.get(event.digit);
    const watched = target && lostAt === (event.kind === "fault" ? step - 1 : step);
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

  /** The candidates to show under the grid: those left, and the one that this step is about. */
  enlarged(moment) {
    const left = this.left(moment);
    const target = moment.event.square === this.name;
    return this.given
      .filter((digit) => left.includes(digit) || (target && digit === moment.event.digit))
      .map((digit) => element("span", this.slotClass(digit, moment, target), digit));
  }

  /** Update the element, unless it looks as it did: most squares do, from one step to the next. */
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

/** The whole grid, with its zoom, and the lens: the current square's candidates at full size. */
class Board {
  constructor({ squares, units, digits, masks, clashing, hasCages }, onPick) {
    this.units = units;
    this.views = new Map();
    squares.forEach((name, index) => {
      const given = digits.filter((_, bit) => (masks[index] >> bit) & 1);
      const clashes = clashing.includes(name);
      this.views.set(name, new SquareView(name, index, digits, given, clashes, onPick));
    });
    byId("board").prepend(...[...this.views.values()].map((view) => view.element));
    digits.forEach((_, index) => {
      byId("row-names").append(element("span", "", squares[index * digits.length][0]));
      byId("column-names").append(element("span", "", index + 1));
    });
    byId("board").classList.toggle("caged", hasCages);
    const { style } = byId("sheet");
    style.setProperty("--size", digits.length);
    style.setProperty("--slots", Math.ceil(Math.sqrt(digits.length)));
    style.setProperty("--digit-length", digits.at(-1).length);
    style.setProperty("--margin", `${MARGIN}px`);
    this.size = digits.length;
    this.zoom = 0; // how many times the reader has zoomed in
    this.involved = []; // the squares that the present step is about
    byId("zoom-in").onclick = () => this.zoomBy(this.side < LARGEST_ZOOMED ? 1 : 0);
    byId("zoom-out").onclick = () => this.zoomBy(-1);
    // Container units could do this, but they restyle every square at every step.
    new ResizeObserver(() => this.zoomBy(0)).observe(byId("viewport"), { box: "border-box" });
    this.zoomBy(0);
  }

  /** Zoom in by so many steps, or out if they are negative. With 0, just fit the pane again. */
  zoomBy(steps) {
    const pane = byId("viewport");
    this.room = Math.min(pane.offsetWidth, pane.offsetHeight) - MARGIN;
    // The outer wall sticks out by a part of a square.
    this.fitted = Math.min(this.room / (this.size + 0.15), LARGEST_FITTED);
    this.zoom = Math.max(0, this.zoom + steps);
    this.side = Math.min(this.fitted * ZOOM_STEP ** this.zoom, LARGEST_ZOOMED);
    if (steps) this.showsAllInvolved = false; // the reader's own zoom comes first
    pane.classList.toggle("zoomed", this.zoom > 0);
    byId("zoom-in").ariaDisabled = this.side === LARGEST_ZOOMED;
    byId("zoom-out").ariaDisabled = this.zoom === 0;
    if (this.zoom === 0) pane.scrollTo(0, 0);
    this.follow();
  }

  /**
   * Size the squares, and scroll to those of this step. If they do not all fit, only the current
   * one is kept in sight; but for a contradiction the view zooms out as far as it must.
   */
  follow() {
    const whole = this.bounds(this.involved);
    const span = Math.max(whole.columns, whole.rows);
    const widest = Math.max(this.fitted, (this.room - SCROLL_BAR) / span);
    const side = this.showsAllInvolved ? Math.min(this.side, widest) : this.side;
    if (side !== this.shownSide) byId("sheet").style.setProperty("--side", `${side}px`);
    this.shownSide = side;
    if (this.zoom === 0 || this.involved.length === 0) return;
    const { column, row, columns, rows } = side <= widest ? whole : this.bounds([this.involved[0]]);
    reveal(byId("viewport"), {
      left: column * side,
      top: row * side,
      width: MARGIN + columns * side, // the names of the rows and columns cover that much
      height: MARGIN + rows * side,
    });
  }

  /** The smallest rectangle around these squares: its first column and row, and its size. */
  bounds(squares) {
    const places = squares.map((name) => this.views.get(name).place);
    const across = places.map((place) => place % this.size);
    const down = places.map((place) => Math.floor(place / this.size));
    const [column, row] = [Math.min(...across), Math.min(...down)];
    const [columns, rows] = [Math.max(...across) - column + 1, Math.max(...down) - row + 1];
    return squares.length ? { column, row, columns, rows } : { columns: 1, rows: 1 };
  }

  show(moment) {
    const unit = this.units[moment.event.unit] ?? [];
    for (const view of this.views.values()) view.show(moment, unit);
    // A click puts its square in the lens, until the next step.
    const isSameStep = moment.step === this.step;
    const [stepped, clicked] = [moment.event.square, moment.inspected];
    this.current = this.views.get(isSameStep ? clicked || stepped : stepped || clicked);
    this.step = moment.step;
    const { kind, because = [] } = moment.event;
    const ofStep = stepped ? [stepped, ...because] : unit;
    this.involved = clicked && (isSameStep || ofStep.length === 0) ? [clicked] : ofStep;
    this.showsAllInvolved = kind === "contradiction";
    byId("lens-name").textContent = this.current?.name ?? "";
    byId("lens-digits").replaceChildren(...(this.current?.enlarged(moment) ?? []));
    this.follow();
  }

  /** The candidates that a square starts with. */
  given(square) {
    return this.views.get(square).given;
  }

  /** The candidates that a square still has at this moment. */
  left(square, moment) {
    return this.views.get(square).left(moment);
  }
}
