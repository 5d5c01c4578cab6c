// Saving a chart as a picture or a table.

function save(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// The panels side by side in one PNG, at twice the size that they have on screen.
async function savePicture(plots, name) {
  const images = [];
  for (const plot of plots) {
    const image = new Image();
    const size = { width: plot.clientWidth, height: plot.clientHeight, scale: 2 };
    image.src = await window.Plotly.toImage(plot, size);
    await image.decode();
    images.push(image);
  }
  const canvas = document.createElement("canvas");
  canvas.width = images.reduce((width, image) => width + image.width, 0);
  canvas.height = images[0].height;
  let left = 0;
  for (const image of images) {
    canvas.getContext("2d").drawImage(image, left, 0);
    left += image.width;
  }
  canvas.toBlob((blob) => save(blob, `${name}.png`));
}
