// The live chart. Plotly.react changes a plot in place, so it never goes blank.

const PLOTLY_OPTIONS = { displayModeBar: false, showTips: false, typesetMath: false };
const UNSAVED = "The file could not be made. Check that the app is running, and try again.";
const PHONE_WIDTH = 500;
const PURGE_DELAY = 5000; // ms
const LEAST_SCALE = 1.2; // of type in presenter mode, however short the chart
const FULL_HEIGHT = 280; // pixels that a chart needs at its usual size of type

function loadPlotly(src) {
  window.plotlyLoaded ??= new Promise((onload, fail) => {
    const onerror = () => {
      window.plotlyLoaded = null;
      fail(new Error("The chart library did not load. Check that the app is running, and reload."));
    };
    make(document.head, "script", { src, onload, onerror });
  });
  return window.plotlyLoaded;
}

// Sets up Plotly's kinds of trace in its own order, as far as these traces need. See assets.py.
function registerKinds(traces) {
  const { Plotly } = window;
  Plotly.kinds ??= new Set(["scatter"]);
  while (Plotly.unregistered?.length && traces.some(({ type = "scatter" }) => !Plotly.kinds.has(type))) {
    const kind = Plotly.unregistered.shift()();
    Plotly.register(kind);
    Plotly.kinds.add(kind.name);
  }
}

// A copy with the theme's colours filled in. Only colour keys are read, so users' text stays text.
function themed(value, colour, key = "") {
  if (typeof value === "string") {
    return /color/.test(key) && value.startsWith("theme:") ? colour(value) : value;
  }
  if (Array.isArray(value)) return value.map((item) => themed(item, colour, key));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, themed(item, colour, k)]));
}

// Larger type, lines and markers, and margins to hold them, for the back of a lecture hall.
function enlarge(part, scale, key = "") {
  if (part === null || typeof part !== "object") return;
  for (const [name, value] of Object.entries(part)) {
    const isSize = name === "size" ? /font|marker/.test(key) : name === "width" && key === "line";
    if (typeof value === "number" && (isSize || key === "margin")) part[name] = value * scale;
    else if (!Array.isArray(value) || typeof value[0] === "object") enlarge(value, scale, name);
  }
}

// A trace with meta.unit gives its marker sizes in axis units, so dots tile at any screen size.
function fitMarkers({ data, layout }) {
  for (const trace of data.filter((trace) => trace.meta?.unit)) {
    const { margin, xaxis, yaxis } = layout;
    const pixels = Math.min(
      (layout.width - margin.l - margin.r) / (xaxis.range[1] - xaxis.range[0]),
      (layout.height - margin.t - margin.b) / (yaxis.range[1] - yaxis.range[0]),
    );
    trace.marker.sizeref = 1 / (pixels * trace.meta.unit);
  }
}

// A trace in one frame. `upTo` shows only its first points, so a growing line is sent once.
function changed(trace, { upTo, ...change }) {
  const start = upTo === undefined ? {} : { x: trace.x.slice(0, upTo), y: trace.y.slice(0, upTo) };
  return { ...trace, ...start, ...change, marker: { ...trace.marker, ...change.marker } };
}

class LiveChart {
  constructor(parent, stage) {
    this.stage = stage;
    this.root = make(parent, "figure", { className: "chart" });
    this.player = new Player(this.root, () => stage.frames(), () => this.drawSoon());
    this.panels = make(this.root, "div", { className: "chart-panels", role: "img" });
    const footer = make(this.root, "figcaption");
    this.summary = make(footer, "span");
    const button = (textContent, onclick) =>
      make(footer, "button", { textContent, onclick, ariaLabel: `Download as ${textContent}` });
    button("PNG", () => {
      const background = themeColours(this.root)("theme:background-color");
      savePicture([...this.panels.children], this.chart.name, background);
    });
    button("CSV", () => {
      const { name, csv } = this.chart;
      if (csv) saveFile({ name: `${name}.csv`, text: csv, kind: "text/csv" });
      else stage.edit({ action: "csv" });
    });
    button("HTML", () => saveSlide(stage).catch(() => update(this.summary, { textContent: UNSAVED })));
    this.resizing = new ResizeObserver(() => this.drawSoon());
    this.resizing.observe(this.panels);
  }

  show(chart) {
    this.chart = chart;
    update(this.summary, { textContent: chart.summary });
    update(this.panels, { ariaLabel: chart.summary });
    this.player.load(chart);
  }

  // However many changes arrive during one draw, only the newest is drawn next.
  async drawSoon() {
    if (this.isDue || !this.chart) return;
    this.isDue = true;
    try {
      await loadPlotly(this.stage.plotly);
      await this.drawing;
    } catch (error) {
      this.summary.textContent = error.message;
      return;
    } finally {
      this.isDue = false;
      this.drawing = null;
    }
    if (this.panels.clientWidth) this.drawing = this.draw();
  }

  draw() {
    const { panels } = this.chart;
    this.isDraft = Boolean(this.stage.held);
    while (this.panels.children.length < panels.length) make(this.panels, "div");
    while (this.panels.children.length > panels.length) this.remove(this.panels.lastChild);
    const colour = themeColours(this.root);
    const scale = Number(getComputedStyle(this.root).getPropertyValue("--chart-scale"));
    const plots = [...this.panels.children];
    plots.forEach((plot, i) => {
      const { share = 1, phoneHeight = plots.length > 1 ? 16 : 19 } = panels[i].layout.meta ?? {};
      plot.classList.toggle("clickable", this.chart.isClickable);
      plot.style.setProperty("--share", share);
      plot.style.setProperty("--phone-height", `${phoneHeight}rem`);
    });
    const sizes = plots.map((plot) => ({ width: plot.clientWidth, height: plot.clientHeight }));
    const drawn = plots.map((plot, i) => {
      const changes = this.player.frame?.changes[i] ?? [];
      const data = panels[i].data.map((trace, j) => {
        // Points that are only there to be pointed at can wait until the slider is let go.
        if (this.isDraft && trace.mode === "none" && !trace.fill) return { visible: false };
        return changes[j] ? changed(trace, changes[j]) : trace;
      });
      const figure = themed({ data, layout: { ...panels[i].layout, ...sizes[i] } }, colour);
      if (innerWidth < PHONE_WIDTH) figure.layout.font.size = 12;
      else if (scale > 1) enlarge(figure, Math.max(Math.min(scale, sizes[i].height / FULL_HEIGHT), LEAST_SCALE));
      fitMarkers(figure);
      // Plotly takes as long over a panel in which nothing has changed.
      const text = JSON.stringify(figure);
      if (text === plot.drawnAs) return null;
      plot.drawnAs = text;
      registerKinds(data);
      const drawn = window.Plotly.react(plot, figure.data, figure.layout, PLOTLY_OPTIONS);
      this.listenForClicks(plot, i);
      return drawn;
    });
    return Promise.all(drawn);
  }

  // Plotly's own click also fires when a drag that turns the 3-D view begins, so it is not used.
  listenForClicks(plot, panel) {
    for (const event of ["plotly_hover", "plotly_click", "plotly_unhover"]) {
      plot.removeAllListeners(event);
      plot.on(event, (what) => (plot.pointed = event === "plotly_unhover" ? null : what.points[0]));
    }
    plot.onpointerdown = (down) => {
      const release = (up) => {
        const moved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
        // A finger has no hover, so wait for Plotly to find its point.
        if (moved < 6 && this.chart.isClickable) setTimeout(() => this.report(plot, panel), 60);
      };
      addEventListener("pointerup", release, { once: true });
    };
  }

  report({ pointed }, panel) {
    if (!pointed) return;
    this.stage.edit({ action: "click", point: [panel, pointed.curveNumber, pointed.x, pointed.y] });
  }

  remove(plot) {
    plot.remove();
    // Plotly's own timers, for margins and hovering, fail on a plot that is already purged.
    setTimeout(() => window.Plotly?.purge(plot), PURGE_DELAY);
  }

  close() {
    this.player.pause();
    this.resizing.disconnect();
    [...this.panels.children].forEach((plot) => this.remove(plot));
    this.root.remove();
  }
}
