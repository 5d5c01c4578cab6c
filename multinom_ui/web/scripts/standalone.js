// Figures on a page without Streamlit. Each template in standalone/ calls one of the show functions.

// Plays what standalone/recording.py made: a first take, and a track of takes for each slider.
class RecordedStage extends Stage {
  constructor(figure, plotly, load) {
    super(figure, null, plotly);
    this.recording = load();
  }

  async ask({ action, control, value }) {
    const refusal = (message) => ({ refusal: { message, remedies: [] } });
    const { first, tracks } = await this.recording.catch(() => ({}));
    if (!first) return refusal("This figure did not load. It needs the whole of the exported folder.");
    if (action === "frames") return this.take;
    const take = control ? tracks[control].find(({ stop }) => stop === Number(value || NaN)) : first;
    if (!take) return refusal("This copy has only the values at which the slider stops.");
    this.take = take;
    const controls = take.controls.filter(({ name }) => tracks[name]).map((slider) => ({
      ...slider,
      stops: tracks[slider.name].map(({ stop }) => stop),
      value: slider.name === control ? take.stop : slider.value,
    }));
    return { about: { address: "", controls }, picture: take.picture };
  }
}

function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function showEmbedded(plotly) {
  loadPlotly(plotly).catch(() => {}); // a chart tries again, and says if it fails
  defineLiveFigure((figure) => {
    const stage = new Stage(figure, document.baseURI, plotly);
    stage.add({ show: () => (document.querySelector("footer a").search = figure.address) });
    return stage;
  });
}

function showChapter(plotly, scripts) {
  const figures = [...document.querySelectorAll("live-figure")];
  const load = (src) => new Promise((onload, onerror) => make(document.head, "script", { src, onload, onerror }));
  if (figures.length) loadPlotly(plotly).catch(() => {});
  defineLiveFigure((figure) => {
    const recording = async () => unpacked((await load(scripts[figures.indexOf(figure)])).target.packed);
    return new RecordedStage(figure, plotly, recording);
  });
}

function showSlide(own) {
  window.plotlyLoaded = Promise.resolve(); // it is in the file
  const recording = async () => own ?? unpacked(document.querySelector("main").dataset.packed);
  defineLiveFigure((figure) => new RecordedStage(figure, null, recording));
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const figure of document.querySelectorAll("live-figure")) figure.redraw?.();
});
