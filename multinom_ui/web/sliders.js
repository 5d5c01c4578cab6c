// The model's sliders. One edit is in flight at a time: the next leaves when the server echoes the
// last, and only the newest position of a slider waits. So nothing queues up or jumps back.

const KEYBOARD_PAUSE = 400; // ms without a key, after which a move counts as finished
const LOST_AFTER = 5000; // ms without an echo, after which an edit is sent again
const PALETTE_SIZE = 10;
const panels = new WeakMap();

class Sliders {
  constructor(parent) {
    this.root = make(parent, "div", { className: "sliders" });
    this.waiting = [];
    this.inFlight = null;
    this.held = null;
    const row = make(this.root, "div", { className: "slider-row" });
    make(row, "span", { className: "slider-name", textContent: "Trials n" });
    this.n = this.addSlider(row, "n", 0, (position) => this.data.nStops[position]);
    this.n.input.ariaLabel = "Trials n";
    this.list = make(this.root, "div", { className: "slider-list" });
    this.rows = [];
    const footer = make(this.root, "div", { className: "slider-footer" });
    const add = make(footer, "button", { textContent: "+ Add a category" });
    add.onclick = () => this.queue({ action: "add", category: 0, value: null, final: true });
    this.unlisted = make(footer, "span");
  }

  addSlider(row, action, category, valueAt) {
    const input = make(row, "input", { type: "range", min: 0 });
    const send = (final) => {
      clearTimeout(input.pause);
      this.held = final ? null : input;
      this.queue({ action, category, value: valueAt(input.valueAsNumber), final });
    };
    input.onpointerdown = () => (input.isDragged = true);
    input.onpointerup = input.onpointercancel = input.onblur = () => {
      input.isDragged = false;
      if (this.held === input) send(true);
    };
    input.oninput = () => {
      fill(input);
      send(false);
      // An address for every key press would ruin the Back button.
      if (!input.isDragged) input.pause = setTimeout(() => send(true), KEYBOARD_PAUSE);
    };
    return { input, readout: make(row, "span", { className: "slider-value" }) };
  }

  addRow(category) {
    const row = make(this.list, "div", { className: "slider-row" });
    const name = make(row, "input", { className: "slider-name", title: "Rename", maxLength: 200 });
    name.ariaLabel = `Name of category ${category + 1}`;
    name.onchange = () => this.queue({ action: "rename", category, value: name.value, final: true });
    name.onkeydown = (event) => event.key === "Enter" && name.blur();
    const slider = this.addSlider(row, "theta", category, (value) => value);
    Object.assign(slider.input, { max: 1, step: 0.01 });
    const remove = make(row, "button", { className: "slider-remove", textContent: "×" });
    remove.onclick = () => this.queue({ action: "remove", category, value: null, final: true });
    return { row, name, remove, ...slider };
  }

  queue(edit) {
    const last = this.waiting.at(-1);
    if (last && !last.final && last.action === edit.action && last.category === edit.category) {
      this.waiting.pop();
    }
    this.waiting.push({ ...edit, id: uniqueId() });
    this.sendNext();
  }

  sendNext() {
    if (this.inFlight || !this.waiting.length) return;
    this.inFlight = this.waiting.shift();
    this.send("edit", this.inFlight);
    this.retry = setInterval(() => this.send("edit", this.inFlight), LOST_AFTER);
  }

  receive(data, send) {
    Object.assign(this, { data, send });
    if (this.inFlight?.id === data.echo) {
      clearInterval(this.retry);
      this.inFlight = null;
    }
    this.show(data);
    // After this frame's paint, so that a busy browser asks for fewer redraws.
    requestAnimationFrame(() => this.sendNext());
  }

  show(data) {
    const pending = [this.inFlight, ...this.waiting].filter(Boolean);
    const isPending = (action, category) =>
      pending.some((edit) => edit.action === action && edit.category === category);
    const set = ({ input, readout }, position, shown, isBusy) => {
      if (!isBusy && this.held !== input) input.value = position;
      readout.textContent = input.ariaValueText = shown;
      fill(input);
    };
    this.n.input.max = data.nStops.length - 1;
    set(this.n, data.nStops.findLastIndex((stop) => stop <= data.n), data.nText, isPending("n", 0));

    const count = data.labels.length;
    while (this.rows.length > count) this.rows.pop().row.remove();
    while (this.rows.length < count) this.rows.push(this.addRow(this.rows.length));
    shareCategoryColours(this.root);
    this.rows.forEach((row, j) => {
      const label = data.labels[j];
      set(row, data.theta[j], data.thetaTexts[j], isPending("theta", j));
      if (document.activeElement !== row.name && !isPending("rename", j)) row.name.value = label;
      row.row.style.setProperty("--colour", `var(--category-${j % PALETTE_SIZE})`);
      row.input.ariaLabel = `Probability of ${label}`;
      row.remove.ariaLabel = row.remove.title = `Remove ${label}`;
      row.input.disabled = row.remove.disabled = count === 1;
    });
    const longest = Math.max(...data.labels.map((label) => label.length));
    this.root.style.setProperty("--name-length", longest);
    this.unlisted.textContent = data.unlisted ? `${data.unlisted} more are in the θ box` : "";
  }
}

// Streamlit gives its palette only to components. This passes it on to the rest of the page.
function shareCategoryColours(element) {
  const colour = themeColours(element);
  const shared = document.body.style.getPropertyValue("--category-0");
  if (shared === colour("theme:chart-categorical-colors:0")) return;
  for (let j = 0; j < PALETTE_SIZE; j++) {
    document.body.style.setProperty(`--category-${j}`, colour(`theme:chart-categorical-colors:${j}`));
  }
}

function fill(input) {
  input.style.setProperty("--filled", `${(100 * input.value) / input.max}%`);
}

export default function ({ parentElement, data, setTriggerValue }) {
  if (!panels.has(parentElement)) panels.set(parentElement, new Sliders(parentElement));
  const sliders = panels.get(parentElement);
  sliders.receive(data, setTriggerValue);
  return () => clearInterval(sliders.retry);
}
