// The search tree: a row for each node. Only the rows in sight exist, so its size costs nothing.

// Lengths in pixels. On a touch screen, a row is tall enough for a finger.
const ROW_HEIGHT = matchMedia("(pointer: coarse), (width < 720px)").matches ? 36 : 26;
const ROW_WIDTH = 230; // about what a row's words need
const INDENT = 14;

class Tree {
  constructor(timeline, onSeek) {
    this.timeline = timeline;
    this.onSeek = onSeek;
    this.pane = byId("tree");
    this.rows = new Map(); // node -> element
    const deepest = timeline.depths.reduce((one, other) => Math.max(one, other));
    const { style } = byId("rows");
    // With half a row to spare, so that the last can be scrolled clear of a scroll bar.
    style.height = `${(timeline.nodes.length + 0.5) * ROW_HEIGHT}px`;
    style.minWidth = `${deepest * INDENT + ROW_WIDTH}px`;
    style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    style.setProperty("--indent", `${INDENT}px`);
    this.pane.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.pane, { box: "border-box" });
  }

  show(moment) {
    this.moment = moment;
    const [left, top] = [(moment.path.length - 1) * INDENT, moment.node.row * ROW_HEIGHT];
    reveal(this.pane, { left, top, width: ROW_WIDTH, height: ROW_HEIGHT });
    this.draw();
    this.pane.setAttribute("aria-activedescendant", `row-${moment.node.row}`);
  }

  draw() {
    const first = Math.floor(this.pane.scrollTop / ROW_HEIGHT);
    const count = Math.ceil(this.pane.clientHeight / ROW_HEIGHT) + 1;
    const inSight = this.timeline.nodes.slice(first, first + count);
    // Rows that stay in sight are kept, so that one can be clicked while the replay runs.
    for (const [node, row] of this.rows) {
      if (inSight.includes(node)) continue;
      row.remove();
      this.rows.delete(node);
    }
    for (const node of inSight) {
      if (!this.rows.has(node)) this.rows.set(node, byId("rows").appendChild(this.row(node)));
      this.rows.get(node).className = classes({
        current: node === this.moment.node,
        "on-path": this.moment.path.includes(node),
        future: node.step > this.moment.step,
      });
    }
  }

  row(node) {
    const { square, digit, text } = this.timeline.events[node.step];
    const label = element("span", "label", node.parent ? `${square} = ${digit}` : "Clues");
    const row = element("div", "", element("i", "guides"), label);
    const { nodeAt, last, fault, depths } = this.timeline;
    // A click on a note goes to the step that it speaks of, and one on the rest to the guess.
    const note = (className, words, step) => {
      row.appendChild(element("small", className, words)).dataset.step = step;
    };
    if (node === nodeAt[fault]) note("failed fault link", "⚠ first wrong step", fault);
    if (node.placements.length) note("", `${node.placements.length} forced`, node.step);
    if (node.contradiction) note("failed link", "✗ contradiction", node.contradiction);
    if (node === nodeAt[last] && OUTCOME.lastRow) note("ending link", OUTCOME.lastRow, last);
    row.id = `row-${node.row}`;
    row.role = "treeitem";
    row.ariaLevel = depths[node.step] + 1;
    row.title = text;
    row.style.setProperty("--row", node.row);
    row.style.setProperty("--depth", depths[node.step]);
    row.onclick = ({ target }) => this.onSeek(Number(target.dataset.step ?? node.step));
    return row;
  }
}
