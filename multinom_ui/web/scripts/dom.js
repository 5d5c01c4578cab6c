// Small helpers that the other scripts share.

function make(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Only what differs is assigned, since every assignment makes the browser lay the page out again.
function update(element, properties) {
  element.shown ??= {};
  for (const [name, value] of Object.entries(properties)) {
    if (element.shown[name] !== value) element[name] = element.shown[name] = value;
  }
}

// The colour that "theme:text-color" or "theme:chart-categorical-colors:3" names right now.
function themeColours(element) {
  const style = getComputedStyle(element);
  const known = {};
  return (name) => {
    const [, variable, position] = name.split(":");
    known[variable] ??= style.getPropertyValue(`--st-${variable}`).trim();
    if (position === undefined) return known[variable];
    const colours = known[variable].split(",");
    return colours[position % colours.length];
  };
}

// Colours a slider's track as far as its handle.
function fillTrack({ style, value, min, max }) {
  style.setProperty("--filled", `${(100 * (value - min)) / (max - min)}%`);
}

function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

// A button that copies what `text` gives, and says whether it did.
function copyButton(parent, label, text) {
  const button = make(parent, "button", { className: "link", textContent: label, ariaLive: "polite" });
  button.onclick = async () => {
    // navigator.clipboard is missing on a plain-HTTP network, and Safari copies only a selection.
    const box = make(parent, "textarea", { value: await text(), readOnly: true, className: "unseen" });
    box.select();
    box.setSelectionRange(0, box.value.length);
    button.textContent = box.value && document.execCommand("copy") ? "Copied" : "Not copied";
    box.remove();
    button.focus({ preventScroll: true });
    setTimeout(() => (button.textContent = label), 1500);
  };
  return button;
}
