// Plays a chart's frames. A chart shows one of them by itself, so they are fetched only when wanted.
// A frame may have `readings`: live figures, each a name, a value and what to compare it with.

const SPEEDS = [0.25, 0.5, 1, 2, 4];

class Player {
  constructor(parent, fetchFrames, redraw) {
    Object.assign(this, { fetchFrames, redraw, frames: [], position: Infinity, timer: null });
    this.root = make(parent, "div", { className: "player", hidden: true });
    const withFrames = (action) => async () => (await this.haveFrames()) && action();
    const button = (textContent, action) =>
      make(this.root, "button", { textContent, onclick: withFrames(action) });
    this.playButton = button("Play", () => (this.timer ? this.pause() : this.play()));
    this.playButton.className = "primary";
    button("Step", () => this.stopAt(this.isAtEnd ? 0 : this.position + 1));
    button("Reset", () => this.stopAt(0));
    this.scrubber = make(this.root, "input", { type: "range", min: 0, max: 99, ariaLabel: "Progress" });
    this.scrubber.oninput = withFrames(() =>
      this.stopAt(Math.round((this.scrubber.value / this.scrubber.max) * (this.frames.length - 1))),
    );
    this.speed = make(this.root, "select", { ariaLabel: "Speed", title: "Speed" });
    for (const value of SPEEDS) {
      make(this.speed, "option", { value, textContent: `Speed ${value}×`, selected: value === 1 });
    }
    this.caption = make(this.root, "p", { className: "player-caption" });
    this.readings = make(parent, "div", { className: "player-readings" });
  }

  get frame() {
    return this.frames[this.position];
  }

  get isAtEnd() {
    return this.position >= this.frames.length - 1;
  }

  // A chart that comes with its frames runs through them at once.
  load({ atRest, frames = [] }) {
    this.pause();
    Object.assign(this, { atRest, frames, fetching: null });
    this.root.hidden = !atRest;
    this.moveTo(atRest?.position ?? Infinity);
    if (frames.length && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.play();
  }

  async haveFrames() {
    const fetching = (this.fetching ??= this.fetchFrames());
    const frames = await fetching;
    if (fetching !== this.fetching) return false; // another chart has come meanwhile
    this.frames = frames;
    return frames.length > 0;
  }

  moveTo(position) {
    this.position = position;
    const { caption = "", readings = [] } = this.frame ?? this.atRest ?? {};
    if (this.frames.length) this.scrubber.max = this.frames.length - 1;
    this.scrubber.value = Math.min(position, this.scrubber.max);
    fillTrack(this.scrubber);
    this.caption.textContent = this.scrubber.ariaValueText = caption;
    this.readings.replaceChildren();
    for (const [name, value, comparison] of readings) {
      const tile = make(this.readings, "div");
      make(tile, "span", { textContent: name });
      make(tile, "b", { textContent: value });
      make(tile, "span", { textContent: comparison });
    }
    this.redraw();
  }

  play() {
    this.playButton.textContent = "Pause";
    this.moveTo(this.isAtEnd ? 0 : this.position + 1);
    if (this.isAtEnd) return this.pause();
    this.timer = setTimeout(() => this.play(), this.frame.hold / this.speed.value);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.playButton.textContent = "Play";
  }

  stopAt(position) {
    this.pause();
    this.moveTo(position);
  }
}
