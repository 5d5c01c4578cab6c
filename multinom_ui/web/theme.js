// Helpers that both components use.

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

function make(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Unlike a random UUID, this also works on a plain-HTTP classroom network.
function uniqueId() {
  return Math.random().toString(36).slice(2);
}
