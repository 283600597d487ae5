/** A source of frames that needs no server: `whole` has all the `frames`, and the list's `chunks`. */
export class EmbeddedFrames {
  #whole;

  constructor(whole) {
    this.#whole = whole;
  }

  cached(number) {
    return this.#whole.frames[number];
  }

  async frame(number) {
    return this.cached(number);
  }

  async rows(chunk) {
    return this.#whole.chunks[chunk];
  }

  outdated() {}

  prefetch() {}
}
