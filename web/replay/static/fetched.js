const AHEAD = 40;
const BEHIND = 16;
const BATCH = 8;
// What is fetched about a jump's target, so that the key press after the jump is instant too.
const ABOUT_A_JUMP = [0, 1, -1];
const KEPT = 400;

/** A source of frames that asks the server, and keeps a window of them about the step on show. */
export class FetchedFrames {
  #gameUrl;
  #query;
  #seal;
  #frames = new Map();
  #outdated = new Map();
  #rows = new Map();
  #requests = new Map();
  #wanted = () => [];
  #prefetching = false;

  constructor(gameUrl, query, seal) {
    this.#gameUrl = gameUrl;
    this.#query = query;
    this.#seal = seal;
  }

  url(path, query = {}) {
    return `${this.#gameUrl}/${path}?${new URLSearchParams({ ...this.#query, ...query })}`;
  }

  /** The game has changed. Unless it was revised, each board is as it was, but not what is said of it. */
  reset(before, summary, newest) {
    const revised = summary.revision !== before.revision;
    const lastChunk = ({ last, chunkSize }) => Math.floor(last / chunkSize);
    const unchanged = (/** @type {[number, string]} */ [chunk]) => summary.listing === before.listing && chunk < lastChunk(before);
    this.#rows = new Map([...this.#rows].filter(unchanged)).set(lastChunk(summary), newest.rows);
    this.#seal = summary.seal;
    this.#outdated = new Map(revised ? [] : [...this.#outdated, ...this.#frames].slice(-KEPT));
    this.#frames = new Map([[newest.frame.number, newest.frame]]);
    this.#requests = new Map();
    this.#wanted = () => [];
  }

  cached(number) {
    return this.#frames.get(number);
  }

  /** A frame from before the game last changed, to show while the new one is on its way. */
  outdated(number) {
    return this.#outdated.get(number);
  }

  /** Resolves to nothing if the game no longer has that step. */
  async frame(number) {
    const frames = this.#frames;
    if (!frames.has(number)) await (this.#requests.get(number) ?? this.#load([number]));
    return frames.get(number);
  }

  async rows(chunk) {
    const known = this.#rows;
    if (!known.has(chunk)) known.set(chunk, (await this.#get(`rows/${chunk}`)).rows);
    return known.get(chunk);
  }

  /** Fetch what the viewer may want next, most likely first. `direction` is the way that they are going. */
  prefetch(frame, last, direction) {
    const run = (from, to, way) => Array.from({ length: to - from + 1 }, (_, i) => frame.number + way * (from + i));
    // The window's far edge moves a batch at a time, so that not every step costs a request.
    const ahead = AHEAD - direction * (frame.number % BATCH);
    const targets = (from) => Object.values(from?.jumps ?? {}).filter((target) => target !== null);
    this.#wanted = () => [
      ...run(0, 4, direction),
      ...run(1, 2, -direction),
      ...targets(frame),
      ...run(5, ahead, direction),
      ...run(3, BEHIND, -direction),
      ...targets(frame).flatMap((target) => ABOUT_A_JUMP.map((offset) => target + offset)),
      ...targets(frame).flatMap((target) => targets(this.cached(target))),
    ].filter((number) => number >= 0 && number <= last);
    this.#forgetFarFrom(frame.number);
    if (!this.#prefetching) this.#drain();
  }

  async #drain() {
    this.#prefetching = true;
    try {
      let complete = true;
      while (complete && this.#missing().length) {
        const missing = this.#missing();
        const batches = [missing.slice(0, BATCH), missing.slice(BATCH, 3 * BATCH)].filter((batch) => batch.length);
        complete = (await Promise.all(batches.map((batch) => this.#load(batch)))).every(Boolean);
      }
    } catch {
      // A frame that could not be prefetched is asked for again when it is needed.
    } finally {
      this.#prefetching = false;
    }
  }

  #missing() {
    return [...new Set(this.#wanted())].filter((number) => !this.#frames.has(number) && !this.#requests.has(number));
  }

  /** Resolves to whether the answer was of the game as we know it. If not, following is about to reset us. */
  #load(numbers) {
    const [frames, requests] = [this.#frames, this.#requests];
    const request = this.#get("frames", { steps: numbers.join() })
      .then((answer) => {
        for (const frame of answer.frames) frames.set(frame.number, frame);
        return answer.seal === this.#seal;
      })
      .finally(() => {
        for (const number of numbers) requests.delete(number);
      });
    for (const number of numbers) requests.set(number, request);
    return request;
  }

  async #get(path, query) {
    const response = await fetch(this.url(path, query));
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response.json();
  }

  #forgetFarFrom(number) {
    if (this.#frames.size <= KEPT) return;
    const wanted = new Set(this.#wanted());
    for (const kept of this.#frames.keys()) {
      if (!wanted.has(kept) && Math.abs(kept - number) > KEPT / 4) this.#frames.delete(kept);
    }
  }
}
