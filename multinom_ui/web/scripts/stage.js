// One link on show. Edits go to the server one at a time and in order, each against the address that
// the last one left, so none is lost. Of a slider's positions only the newest waits.

const RETRY_PAUSE = 2000; // ms

class Stage {
  // `home` has the link's `address`, and `moveTo(about, isSlide)` to change it. `root` is the app's.
  constructor(home, root, plotly) {
    Object.assign(this, { home, root, plotly, views: new Set(), waiting: [], held: null });
  }

  add(view) {
    this.views.add(view);
    view.show(this);
    return view;
  }

  // Any of `page`, the link's `about` with its controls, and its `picture`.
  show(changes) {
    if (changes.page !== undefined) this.move = null;
    Object.assign(this, changes);
    for (const view of this.views) view.show(this);
  }

  get isBusy() {
    return Boolean(this.held || this.working);
  }

  // Whether this slider, or any, has a position that is not yet in the address.
  isSliding(name) {
    const names = [this.held, ...[this.sent, ...this.waiting].map((each) => each?.isSlide && each.edit.control)];
    return name ? names.includes(name) : names.some(Boolean);
  }

  discardText() {
    for (const view of this.views) view.discardText?.();
  }

  // Whether a box holds refused text, without which a file or a link would be for the text before.
  returnToRefused() {
    const inputs = [...this.views].map(({ root }) => root?.querySelector('.box [aria-invalid="true"]'));
    inputs.find(Boolean)?.focus();
    return inputs.some(Boolean);
  }

  // Gives the refusal, or the remark on text that was taken, if there is one.
  edit(edit, isSlide = false) {
    return new Promise((done) => {
      this.waiting.push({ edit, isSlide, done });
      this.working ??= this.work();
    });
  }

  slide(control, value, is_dragging) {
    this.held = is_dragging ? control : null;
    const last = this.waiting.at(-1);
    if (last?.isSlide && last.edit.control === control) this.waiting.pop();
    this.edit({ control, value, is_dragging }, true);
  }

  async work() {
    let refusal;
    while ((this.sent = this.waiting.shift())) {
      const { edit, isSlide, done } = this.sent;
      const { page } = this;
      let reply, address;
      // If something else changes the link meanwhile, the edit is made again, on top of that.
      do {
        address = this.home.address;
        reply = await (isSlide ? this.askSlide(edit) : this.ask(edit));
      } while (reply.about && page === this.page && address !== this.home.address);
      this.sent = null;
      if (reply.file && !(edit.control && this.returnToRefused())) saveFile(reply.file);
      if (reply.about && page === this.page) {
        if (!edit.is_dragging) this.home.moveTo(reply.about, isSlide);
        if (isSlide && !edit.is_dragging) this.move.end = this.home.address;
        // The chart draws after the next request has left, so the two overlap.
        this.show(reply.picture ? reply : { about: reply.about });
      }
      refusal = reply.refusal;
      done(refusal ?? (reply.remark && { ...reply.remark, isTaken: true }));
    }
    this.working = null;
    return refusal;
  }

  // Moves of one slider all start from the link before the first, so that rounding does not build up,
  // and going to the end and back loses nothing. A release needs no new picture if it has the last.
  async askSlide(edit) {
    const { control, value, is_dragging } = edit;
    const here = this.home.address;
    if (this.move?.control !== control || this.move.end !== here) this.move = { control, start: here, end: here };
    const { move } = this;
    if (move.value !== value || (!is_dragging && move.reply.about?.isDraft)) {
      Object.assign(move, { reply: await this.ask({ ...edit, address: move.start }), value });
    }
    return move.reply;
  }

  async frames() {
    await this.working;
    return (await this.ask({ action: "frames" })).frames ?? [];
  }

  async ask(edit, page = this.page) {
    const body = JSON.stringify({ address: this.home.address, ...edit });
    this.mark("is-waiting", true);
    let response;
    while (!(response = await this.post(page, body))) {
      this.mark("is-offline", true);
      await pause(RETRY_PAUSE);
    }
    this.mark("is-offline", false);
    this.mark("is-waiting", false);
    return response;
  }

  // Nothing, if the app cannot be reached.
  async post(page, body) {
    try {
      const response = await fetch(new URL(`picture/${page}`, this.root), { method: "POST", body });
      if (response.ok) return await response.json();
      const message = response.status === 413 ? "That text is too long." : "The app could not do that.";
      return response.status > 501 ? null : { refusal: { message, remedies: [] } };
    } catch {
      return null;
    }
  }

  mark(state, isOn) {
    for (const view of this.views) if (view instanceof PictureView) view.root.classList.toggle(state, isOn);
  }
}
