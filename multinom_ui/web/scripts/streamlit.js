// The stage inside Streamlit's page. No other script leans on how Streamlit works.

const ROOT = new URL("../..", import.meta.url);
const MEMORY = "multinom.links.v1";
const PALETTE_SIZE = 10;
const LONGEST_RUN = 2000; // ms to wait for a run that may never come
const SHARED_COLOURS = ["primary", "background", "secondary-background", "text", "border", "link"];

// The address

let isBehind = false; // Streamlit has not been told of the address
let drawnAt = null; // the address of the picture that the stage fetched for itself

const addressBar = {
  get address() {
    return location.search.slice(1);
  },
  // Nothing of Streamlit's shows a slider's value, so its release costs no run until the user moves on.
  moveTo({ address, hadPrompt }, isSlide) {
    if (!isHere(address)) {
      history.pushState({}, "", location.pathname + (address && `?${address}`));
      isBehind = true;
    }
    drawnAt = address;
    if (!isSlide || hadPrompt) catchUp();
  },
};
const stage = new Stage(addressBar, ROOT, new URL("plotly.js", import.meta.url).href);
defineLiveFigure((figure) => new Stage(figure, ROOT, stage.plotly));

function isHere(address) {
  const tidied = (text) => {
    const pairs = Object.entries(Object.fromEntries(new URLSearchParams(text)));
    return JSON.stringify(pairs.filter(([name]) => !name.startsWith("embed")).sort());
  };
  return tidied(address) === tidied(location.search);
}

function pageAt({ pathname }) {
  return pathname.slice(ROOT.pathname.length);
}

// Streamlit does not notice pushState, but reruns with the new address on popstate.
function catchUp() {
  if (isBehind) dispatchEvent(new PopStateEvent("popstate"));
}

addEventListener("popstate", () => {
  isBehind = false;
  // An edit that is still on its way must not land in another page's address.
  if (pageAt(location) !== stage.page) stage.show({ page: null, about: null });
});
for (const event of ["pointerover", "focusin"]) {
  addEventListener(event, ({ target }) => stage.isBusy || target.closest?.(".sliders") || catchUp(), true);
}

// Going to another page. This tab remembers each page's last address, and the model.

function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(MEMORY)) ?? {};
  } catch {
    return {}; // storage can be refused, as in another site's frame
  }
}

const memory = { pages: {}, model: "", ...remembered() };

stage.add({
  show({ page, about }) {
    if (!about || stage.held) return;
    memory.pages[page] = about.address;
    memory.model = about.model ?? memory.model;
    try {
      sessionStorage.setItem(MEMORY, JSON.stringify(memory));
    } catch {}
  },
});

async function follow(link) {
  if (await settled()) return;
  const page = pageAt(link);
  const mode = [location, link].some(({ search }) => /[?&]present=1(&|$)/.test(search)) ? "present=1" : "";
  const joined = (...parts) => parts.filter(Boolean).join("&");
  let address = joined(link.search.slice(1), mode);
  if (!link.href.includes("?") || link.search === `?${mode}`) {
    const arrival = { action: "arrive", address: memory.pages[page] ?? "", value: joined(memory.model, mode) };
    address = (await stage.ask(arrival, page)).address ?? "";
  }
  if (link.pathname === location.pathname && isHere(address)) return;
  history.replaceState({ leftBy: chapterLinks().indexOf(link), href: link.href }, "");
  history.pushState({}, "", link.pathname + (address && `?${address}`));
  document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

// Back returns to the link by which a chapter was left. An offset would miss, since figures load late.

function chapterLinks() {
  return [...document.querySelectorAll("article.lesson a.go:not(live-figure *)")];
}

function returnToLink() {
  const link = chapterLinks()[history.state?.leftBy];
  if (!link || link.href !== history.state.href) return;
  history.replaceState({}, "");
  link.closest("details")?.setAttribute("open", "");
  link.scrollIntoView({ block: "center" });
}

stage.add({ show: () => requestAnimationFrame(returnToLink) });

// Text that was typed without Enter is taken before the next click does its work.

let typing = null; // one of Streamlit's boxes, with text that it has not sent
let nextRun = null;
let onRun = () => {};
let isHolding = false;

addEventListener("input", ({ target }) => target.matches(":is([type=text], [type=number], textarea):not(.live *)") && (typing = target), true);
for (const event of ["focusout", "keydown"]) {
  addEventListener(event, ({ target, key = "Enter" }) => {
    if (target !== typing || key !== "Enter") return;
    typing = null;
    nextRun = Promise.race([new Promise((done) => (onRun = done)), pause(LONGEST_RUN)]);
  }, true);
}

// Gives the refusal of that text, if there is one.
async function settled() {
  if (document.activeElement.matches("input, textarea")) document.activeElement.blur();
  await nextRun;
  return stage.working;
}

async function linkToCopy() {
  await settled();
  return stage.returnToRefused() ? "" : location.href;
}

addEventListener("pointerdown", (event) => {
  isHolding = false;
  if (event.target.closest(".live")) return;
  if (document.activeElement.matches(".live input, .live textarea")) document.activeElement.blur();
  isHolding = stage.isBusy && stage.working;
  if (isHolding) event.stopPropagation();
  else catchUp();
}, true);

addEventListener("click", async (event) => {
  const link = event.target.closest("a.go");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  const held = isHolding;
  isHolding = false;
  if (!held && !(link && isPlain)) return;
  event.preventDefault();
  event.stopPropagation();
  if (await held) return;
  catchUp();
  if (link) follow(link);
  else (event.target.closest("label")?.control ?? event.target.closest("a, button, input, summary, [role]"))?.click();
}, true);

// The theme

// Streamlit gives its colours only to components. This passes them on to the rest of the page.
function shareColours(element) {
  const colour = themeColours(element);
  const { style } = document.documentElement;
  if (style.getPropertyValue("--st-text-color") === colour("theme:text-color")) return;
  for (const name of SHARED_COLOURS) style.setProperty(`--st-${name}-color`, colour(`theme:${name}-color`));
  for (let j = 0; j < PALETTE_SIZE; j++) {
    style.setProperty(`--category-${j}`, colour(`theme:chart-categorical-colors:${j}`));
  }
  rememberTheme();
}

// Streamlit keeps a theme for each path at which it was loaded, so every page is given this one's.
function rememberTheme() {
  const key = (path) => `stActiveTheme-${path}-v2`;
  const loadedAt = new URL(performance.getEntriesByType("navigation")[0].name).pathname;
  try {
    const theme = localStorage.getItem(key(loadedAt));
    for (const { pathname } of theme ? document.querySelectorAll("nav a") : []) {
      localStorage.setItem(key(pathname), theme);
    }
  } catch {}
}

// The chart takes what is left of the first screen, with room for notes if they are short. A small
// shift, such as a line of text that wraps during a drag, is not worth a new size.
function fillWindow(view) {
  const scroller = view.root.closest('[data-testid="stMain"]');
  if (!scroller || !view.chart) return;
  const notes = view.notes.offsetHeight < 0.25 * innerHeight ? view.notes.offsetHeight : 0;
  const room = innerHeight - view.chart.panels.getBoundingClientRect().top - scroller.scrollTop - notes;
  if (room >= view.room - 6 && room < view.room + 30) return;
  view.room = room;
  view.root.style.setProperty("--room", `${room}px`);
}

// The places that a page's script has made

function offerEmbedding(parent) {
  const button = copyButton(parent, "Embed", async () => {
    await settled();
    const frame = document.createElement("iframe");
    const src = new URL(`embed/${stage.page}${location.search}`, ROOT);
    Object.assign(frame, { src, title: document.title, width: 760, height: 560 });
    frame.setAttribute("style", "max-width: 100%; border: 0");
    return frame.outerHTML;
  });
  button.title = "Copy the HTML that shows this figure in another page";
  button.dataset.name = "embed";
  return stage.add({ show: ({ about, picture }) => update(button, { hidden: !about?.hasFigure || picture?.isUnlinked }) });
}

function open(parent, place) {
  if (place !== "picture") {
    const panel = stage.add(new Panel(parent, stage, (control) => control.place === place));
    if (place === "tools") copyButton(parent, "Copy link", linkToCopy);
    const offer = place === "tools" && offerEmbedding(parent);
    parent.classList.add("live", `live-${place}`);
    return { view: panel, close: () => [panel, offer].forEach((each) => stage.views.delete(each)) };
  }
  const view = stage.add(new PictureView(parent, stage));
  const fitting = stage.add({ show: () => stage.held || fillWindow(view) });
  const moving = new ResizeObserver(() => requestAnimationFrame(() => fillWindow(view)));
  moving.observe(parent.closest('[data-testid="stMainBlockContainer"]'));
  moving.observe(document.body);
  const close = () => {
    [view, fitting].forEach((each) => stage.views.delete(each));
    moving.disconnect();
    view.close();
  };
  return { view, close };
}

const places = new WeakMap();

// The parts that the last runs sent, each with the address that it is `from`. Streamlit does not
// send a picture again when Back returns to the address that it last heard of.
let sent = {};

// A part is passed over if the user has edited the link since its run began.
async function receive({ page = pageAt(location), from, about, picture }) {
  if (page !== pageAt(location)) return;
  if (page !== stage.page) {
    sent = {};
    stage.show({ page, about: null, picture: null });
  }
  if (from === undefined) return stage.show({ picture }); // no link holds it
  sent[about ? "about" : "picture"] = { from, part: about ?? picture };
  await stage.working;
  if (drawnAt !== null && !isHere(drawnAt)) drawnAt = null;
  for (const [name, { from, part }] of Object.entries(sent)) {
    const isCurrent = !stage.isBusy && isHere(from) && (name === "about" || drawnAt === null);
    if (isCurrent || !stage[name]) stage.show({ [name]: part });
  }
}

export function mount({ parentElement, data: bytes }) {
  const { place, data } = JSON.parse(new TextDecoder().decode(bytes));
  shareColours(parentElement);
  if (place === "tools" || place === "picture") receive(data);
  if (!places.has(parentElement)) places.set(parentElement, open(parentElement, place));
  const { view, close } = places.get(parentElement);
  if (place === "tools") {
    document.documentElement.classList.toggle("presenting", data.isPresenting);
    onRun();
  }
  view.show(stage); // the theme may have changed
  view.redraw?.();
  // Streamlit also calls this for a place that stays, if its data changed while this script loaded.
  return () => setTimeout(() => parentElement.isConnected || close());
}

// Last in the document, so that it comes after Streamlit's own styles.
make(document.body, "link", { rel: "stylesheet", href: new URL("app.css", import.meta.url) });
loadPlotly(stage.plotly).catch(() => {}); // a chart tries again, and says if it fails
