// Sliders, boxes and buttons, as state/controls.py describes them. Each sends its edits to the stage.

const KEYBOARD_PAUSE = 400; // ms without a key, after which a move counts as finished
const SLIP = 6; // pixels that a finger may move sideways and still be scrolling

// Text that is sent on Enter or on leaving it. What is refused stays, with the reason after `row`.
class Field {
  constructor(input, row, send, keepsWording = false) {
    Object.assign(this, { input, row, send, keepsWording, sending: 0 });
    input.autocomplete = input.autocapitalize = "off";
    input.spellcheck = false;
    input.oninput = () => (this.isUnsent = true);
    input.onblur = () => this.isUnsent && this.submit();
    input.onkeydown = ({ key, ctrlKey, metaKey, isComposing }) => {
      const isOneLine = input.tagName === "INPUT";
      if (key === "Enter" && !isComposing && (isOneLine || ctrlKey || metaKey)) this.submit();
      if (key === "Escape") this.restore();
    };
  }

  show(text) {
    const isNew = text !== this.text;
    this.text = text;
    if (isNew && !this.isUnsent && !this.sending) this.restore();
  }

  restore() {
    this.isUnsent = false;
    this.input.value = this.text;
    this.refuse(null);
  }

  async submit(remedies = []) {
    this.isUnsent = false;
    this.sending++;
    const refusal = await this.send({ value: this.input.value, remedies });
    if (--this.sending || this.isUnsent) return;
    if (refusal || (this.keepsWording && !remedies.length)) this.refuse(refusal, remedies);
    else this.restore();
  }

  refuse(refusal, chosen) {
    Object.assign(this, { refusal, chosen });
    this.message?.remove();
    this.input.ariaInvalid = Boolean(refusal && !refusal.isTaken);
    if (!refusal) return;
    const [className, role] = refusal.isTaken ? ["remark", "status"] : ["refusal", "alert"];
    this.message = make(this.row, "div", { className, role });
    make(this.message, "p", { textContent: refusal.message });
    for (const textContent of refusal.remedies) {
      // The second click of a double one would fall on the next question's answer.
      const onclick = ({ detail }) => detail < 2 && this.submit([...chosen, textContent]);
      make(this.message, "button", { textContent, onclick });
    }
  }
}

class Slider {
  constructor(parent, { name, rename }, stage) {
    Object.assign(this, { name, stage });
    const row = (this.root = make(parent, "div", { className: "slider-row" }));
    const field = (input, action) =>
      new Field(input, row, (typed) => stage.edit({ control: name, action, ...typed }));
    this.label = make(row, rename ? "input" : "span", { className: "slider-name" });
    this.handle = make(row, "input", { type: "range" });
    this.value = field(make(row, "input", { className: "slider-value" }), "change");
    this.value.input.onfocus = () => this.value.input.select();
    this.fields = [this.value];
    if (rename) {
      Object.assign(this.label, { title: "Rename", maxLength: 200 });
      this.fields.push((this.renaming = field(this.label, "rename")));
      this.remove = make(row, "button", { className: "slider-remove", textContent: "×" });
      // The second click of a double one would fall on the row that has moved up.
      this.remove.onclick = ({ detail }) => detail < 2 && stage.edit({ control: name, action: "remove" });
    }
    this.listen(this.handle);
  }

  listen(handle) {
    handle.onpointerdown = ({ clientX, pointerType }) => {
      // A finger may be about to scroll, so its touch counts only once it moves sideways or lifts.
      this.grip = { clientX, isUnsure: pointerType === "touch", position: this.position };
    };
    handle.onpointermove = ({ clientX }) => {
      if (this.grip?.isUnsure && Math.abs(clientX - this.grip.clientX) > SLIP) this.grip.isUnsure = false;
    };
    handle.onpointercancel = () => {
      if (this.grip?.isUnsure) handle.value = this.grip.position;
      this.letGo();
    };
    handle.onpointerup = handle.onblur = () => this.letGo();
    handle.oninput = () => {
      fillTrack(handle);
      if (this.grip?.isUnsure) return;
      this.move(true);
      // An address for every key press would ruin the Back button.
      clearTimeout(this.timer);
      if (!this.grip) this.timer = setTimeout(() => this.letGo(), KEYBOARD_PAUSE);
    };
  }

  letGo() {
    clearTimeout(this.timer);
    const isTap = this.grip?.isUnsure && this.handle.valueAsNumber !== this.grip.position;
    this.grip = null;
    fillTrack(this.handle);
    if (isTap || this.stage.held === this.name) this.move(false);
  }

  move(isDragging) {
    const position = this.handle.valueAsNumber;
    this.stage.slide(this.name, String(this.stops?.[position] ?? position), isDragging);
  }

  show({ label, value, text, low, high, step, stops, colour, remove, measure = "Probability" }, theme) {
    const { handle, stage } = this;
    this.stops = stops;
    // A range that changed during a move would shift the handles.
    if (!stage.isSliding() || !handle.max) {
      update(handle, stops ? { min: 0, max: stops.length - 1, step: 1 } : { min: low, max: high, step });
    }
    if (!stage.isSliding(this.name) && !this.grip) {
      handle.value = stops ? stops.findLastIndex((stop) => stop <= value) : value;
      this.position = handle.valueAsNumber;
    }
    fillTrack(handle);
    this.root.style.setProperty("--colour", theme(colour));
    this.value.show(text);
    this.value.input.style.setProperty("--length", text.length);
    const name = this.renaming ? `${measure} of ${label}` : label;
    update(handle, { ariaLabel: name, ariaValueText: text });
    update(this.value.input, { ariaLabel: `Type ${name}`, title: "Type a value" });
    if (!this.renaming) return update(this.label, { textContent: label, title: label });
    this.renaming.show(label);
    update(this.label, { ariaLabel: `Name of ${label}` });
    update(this.remove, { ariaLabel: `Remove ${label}`, title: `Remove ${label}`, disabled: !remove });
  }
}

const pastedIn = new Map(); // the last field of each large box, whose text outlasts a visit to another page

class Box {
  constructor(parent, { name, lines, folded }, stage) {
    this.stage = stage;
    this.root = make(parent, folded ? "details" : "div", { className: "box" });
    const label = make(this.root, folded ? "summary" : "label");
    this.label = make(label, "span");
    const input = make(folded ? this.root : label, lines > 1 ? "textarea" : "input");
    if (folded) this.root.ontoggle = () => this.root.open && input.focus();
    this.fields = [new Field(input, this.root, (typed) => stage.edit({ control: name, ...typed }), true)];
    if (lines > 1) {
      this.earlier = pastedIn.get(`${stage.page} ${name}`);
      pastedIn.set(`${stage.page} ${name}`, this.fields[0]);
    }
  }

  show({ label, text = "", placeholder = "", width, lines }) {
    const [field] = this.fields;
    update(this.label, { textContent: label });
    update(field.input, { placeholder, ariaLabel: label, rows: lines });
    this.root.classList.toggle("narrow", Boolean(width));
    this.root.style.setProperty("--length", width ?? "");
    // A message that went in the middle of a drag would shift the slider under the hand.
    if (!(this.stage.held && field.refusal)) field.show(text);
    if (this.earlier?.text === text) {
      field.input.value = this.earlier.input.value;
      field.refuse(this.earlier.refusal, this.earlier.chosen);
    }
    this.earlier = null;
  }
}

class Button {
  constructor(parent, { name }, stage) {
    this.root = make(parent, "button");
    this.root.onclick = ({ detail }) => {
      if (detail > 1 && !this.wasPressed) return; // it came in place of the one that the first click pressed
      this.wasPressed = true;
      stage.edit({ control: name }).then(() => name === "reset" && stage.discardText());
    };
  }

  show({ label, look, press }) {
    update(this.root, { textContent: label, className: look, disabled: !press });
  }
}

class Note {
  constructor(parent) {
    this.root = make(parent, "p", { className: "note" });
  }

  show({ text = "" }) {
    update(this.root, { textContent: text });
  }
}

const CONTROLS = { Slider, Box, Button, Note };

// The controls that `wanted` picks. Each keeps its element, and so its focus, for as long as it lasts.
class Panel {
  constructor(parent, stage, wanted) {
    Object.assign(this, { stage, wanted, controls: new Map() });
    this.root = make(parent, "div", { className: "live panel" });
    this.sliders = make(this.root, "div", { className: "sliders" });
  }

  show({ about }) {
    const listed = (about?.controls ?? []).filter(this.wanted);
    const key = ({ kind, name, folded, rename }) => [kind, name, folded, rename].join();
    const keys = new Set(listed.map(key));
    for (const [old, control] of this.controls) {
      if (!keys.has(old)) this.controls.delete(old) && control.root.remove();
    }
    const theme = themeColours(this.root);
    let previous = null;
    for (const each of listed) {
      const parent = each.kind === "Slider" ? this.sliders : this.root;
      if (!this.controls.has(key(each))) {
        const control = new CONTROLS[each.kind](parent, each, this.stage);
        control.root.dataset.name = each.name;
        this.controls.set(key(each), control);
        if (previous?.parentElement === parent) previous.after(control.root);
        else if (parent === this.root) previous ? this.sliders.after(control.root) : parent.prepend(control.root);
      }
      this.controls.get(key(each)).show(each, theme);
      previous = this.controls.get(key(each)).root;
    }
    const names = listed.filter(({ kind }) => kind === "Slider").map(({ label }) => label.length);
    this.sliders.style.setProperty("--name-length", Math.max(0, ...names));
  }

  discardText() {
    for (const { fields = [] } of this.controls.values()) fields.forEach((field) => field.restore());
  }
}
