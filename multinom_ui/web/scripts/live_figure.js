// <live-figure page address sliders>: one link's picture and a few of its sliders, on a stage of its
// own. Its address is its own too, so moving it never touches the page's.

const NEAR_THE_SCREEN = { rootMargin: "400px", scrollMargin: "400px" };

// `newStage(figure)` gives the stage whose home the figure is: one that asks the app, or one that has its replies ready.
function defineLiveFigure(newStage) {
  class LiveFigure extends HTMLElement {
    connectedCallback() {
      this.nearing = new IntersectionObserver(
        (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.open(),
        NEAR_THE_SCREEN,
      );
      this.nearing.observe(this);
    }

    open() {
      this.nearing.disconnect();
      this.address = this.getAttribute("address");
      const sliders = this.getAttribute("sliders").split(",");
      const stage = (this.stage = newStage(this));
      this.view = stage.add(new PictureView(this, stage));
      stage.add(new Panel(this, stage, ({ kind, name }) => kind === "Slider" && sliders.includes(name)));
      stage.show({ page: this.getAttribute("page") });
      stage.edit({}).then((refusal) => refusal && (this.textContent = refusal.message));
    }

    moveTo({ address }) {
      this.address = address;
    }

    // After a change of theme.
    redraw() {
      this.stage?.show({});
      this.view?.redraw();
    }

    disconnectedCallback() {
      this.nearing.disconnect();
      this.view?.close();
    }
  }
  customElements.define("live-figure", LiveFigure);
}
