// Saving a chart as a picture, or anything as a file.

function save(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveFile({ name, text, kind }) {
  save(new Blob([text], { type: kind }), name);
}

// One HTML file that needs no server. Plotly comes from this browser's cache, and a picture that no
// link holds goes in as it is shown, so that nothing of it is sent anywhere.
async function saveSlide(stage) {
  await stage.working;
  const { page, home, picture } = stage;
  const { csv, ...chart } = picture.chart;
  const still = { head: picture.head, chart: { ...chart, isClickable: false } };
  const recording = { first: { controls: [], picture: still, frames: chart.frames }, tracks: {} };
  const sliders = home.getAttribute ? `&slider=${home.getAttribute("sliders")}` : "";
  const address = picture.isUnlinked ? "slide/" : `slide/${page}?${home.address}${sliders}`;
  const fetched = async (url) => {
    const response = await fetch(new URL(url, stage.root));
    return response.ok ? response.blob() : Promise.reject(response);
  };
  stage.mark("is-waiting", true);
  const parts = Promise.all([address, stage.plotly].map(fetched));
  const [frame, plotly] = await parts.finally(() => stage.mark("is-waiting", false));
  const own = picture.isUnlinked ? JSON.stringify(recording).replaceAll("<", "\\u003c") : "";
  const scripts = ["<script>", plotly, `<\/script><script>showSlide(${own});<\/script>`];
  save(new Blob([frame, ...scripts], { type: "text/html" }), `${chart.name}.html`);
}

// The panels in one PNG, placed as they are on screen and at twice the size.
async function savePicture(plots, name, background) {
  const scale = 2;
  const whole = plots[0].parentElement.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: scale * whole.width, height: scale * whole.height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const places = plots.map((plot) => plot.getBoundingClientRect());
  for (const [i, { left, top, width, height }] of places.entries()) {
    const image = new Image();
    image.src = await window.Plotly.toImage(plots[i], { width, height, scale });
    await image.decode();
    pen.drawImage(image, scale * (left - whole.left), scale * (top - whole.top));
  }
  canvas.toBlob((blob) => save(blob, `${name}.png`));
}
