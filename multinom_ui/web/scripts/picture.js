// A view's picture: headline and formula, the chart, and notes. The server has escaped its HTML.

class PictureView {
  constructor(parent, stage) {
    this.stage = stage;
    this.root = make(parent, "section", { className: "live picture" });
    this.head = make(this.root, "div", { className: "picture-head" });
    this.middle = make(this.root, "div", { className: "picture-chart" });
    this.notes = make(this.root, "div", { className: "picture-notes" });
  }

  show({ picture, held }) {
    if (this.chart?.isDraft && !held) this.chart.drawSoon();
    if (picture === this.picture) return;
    this.picture = picture;
    const { head = "", chart = null, notes = "" } = picture ?? {};
    const title = (fold) => fold.firstChild.textContent;
    const wereOpen = [...this.notes.querySelectorAll("details[open]")].map(title);
    update(this.head, { innerHTML: head });
    update(this.notes, { innerHTML: notes });
    for (const fold of this.notes.querySelectorAll("details")) fold.open = wereOpen.includes(title(fold));
    for (const listing of this.notes.querySelectorAll("pre:not(:has(button))")) {
      copyButton(listing, "Copy", () => listing.firstChild.textContent);
    }
    if (chart) (this.chart ??= new LiveChart(this.middle, this.stage)).show(chart);
    else this.close();
  }

  // After a change of theme or of mode, with the same picture.
  redraw() {
    this.chart?.drawSoon();
    for (const figure of this.notes.querySelectorAll("live-figure")) figure.redraw();
  }

  close() {
    this.chart?.close();
    this.chart = null;
  }
}
