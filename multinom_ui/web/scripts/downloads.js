// Saving a chart as a picture, or anything as a file.

function save(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveFile({ name, text, kind }) {
  save(new Blob([text], { type: kind }), name);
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
