// The controls, which move every view to the same step.

class Player {
  constructor(trace) {
    const seek = (step) => this.seek(step);
    this.timeline = new Timeline(trace);
    this.board = new Board(trace, (square, digit) => this.inspect(square, digit));
    this.inspector = new Inspector(this.timeline, this.board, trace.squares, seek);
    this.tree = new Tree(this.timeline, seek);
    // Where each button leads from the present step; undefined where it leads nowhere.
    this.moves = {
      back: () => (this.step > 0 ? this.step - 1 : undefined),
      step: () => (this.step < this.timeline.last ? this.step + 1 : undefined),
      "last-guess": () => this.timeline.find("guess", this.step, -1),
      "next-guess": () => this.timeline.find("guess", this.step, 1),
      "last-backtrack": () => this.timeline.find("backtrack", this.step, -1),
      "next-backtrack": () => this.timeline.find("backtrack", this.step, 1),
      fault: () => this.timeline.fault,
    };
    byId("badge").textContent = OUTCOME.badge;
    byId("fault").hidden = byId("fault-key").hidden = this.timeline.fault === undefined;
    byId("longest").textContent = this.timeline.longestSentence();
    this.listen();
    this.show(0);
  }

  listen() {
    for (const [id, move] of Object.entries(this.moves)) {
      byId(id).onclick = () => this.seek(move() ?? this.step);
    }
    byId("play").onclick = () => (this.frame ? this.pause() : this.play());
    byId("slider").max = this.timeline.last;
    byId("slider").oninput = ({ target }) => this.seek(target.valueAsNumber);
    byId("badge").onclick = () => this.seek(this.timeline.fault ?? this.timeline.last);
    byId("inspected").onchange = ({ target }) => this.inspect(target.value);
    // After the browser's Back, WebKit keeps the page as it was, but resets its controls.
    window.onpageshow = ({ persisted }) => persisted && setTimeout(() => this.show(this.step));
    new Keys((key) => this.press(key));
  }

  press(key) {
    const { node } = this.timeline.moment(this.step);
    const row = (offset) => this.timeline.nodes[node.row + offset]?.step ?? this.step;
    const jumps = { Home: 0, End: this.timeline.last, ArrowUp: row(-1), ArrowDown: row(1) };
    const buttons = [...document.querySelectorAll("[data-key]:not([hidden])")];
    const button = buttons.find(({ dataset }) => dataset.key === key);
    if (button) button.click();
    else if (key in jumps) this.seek(jumps[key]);
    return Boolean(button) || key in jumps;
  }

  inspect(square, digit) {
    this.inspector.pick(square, digit);
    this.seek(this.step);
    byId("inspector").scrollIntoView({ block: "nearest" });
  }

  seek(step) {
    this.pause();
    this.show(step);
  }

  play() {
    if (this.step === this.timeline.last) this.show(0);
    const { fault, last } = this.timeline;
    const stop = this.step < fault ? fault : last; // from the fault itself, play goes on
    let [position, before] = [this.step, undefined];
    const advance = (now) => {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      position = Math.min(position + seconds * byId("speed").value, stop);
      before = now;
      if (position >= this.step + 1) this.show(Math.floor(position));
      if (this.step === stop) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
    this.showPlaying(true);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.showPlaying(false);
  }

  showPlaying(playing) {
    byId("play").textContent = playing ? "Pause" : "Play";
    byId("sentence").ariaLive = playing ? "off" : "polite"; // too fast to be read aloud
  }

  show(step) {
    this.step = step;
    const moment = { ...this.timeline.moment(step), inspected: byId("inspected").value };
    const total = this.timeline.last.toLocaleString("en");
    document.body.dataset.kind = moment.event.kind;
    byId("sentence").textContent = moment.event.text;
    byId("slider").value = step;
    byId("counter").textContent = `${step.toLocaleString("en").padStart(total.length)} / ${total}`;
    for (const [id, move] of Object.entries(this.moves)) {
      byId(id).ariaDisabled = move() === undefined;
    }
    for (const view of [this.board, this.inspector, this.tree]) view.show(moment);
  }
}

new Player(JSON.parse(byId("trace").textContent));
