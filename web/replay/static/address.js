const SETTLE_MS = 200;
// A new history entry costs the browser about as much as drawing the step, so it waits its turn.
const AFTER_PAINT_MS = 40;

/** Keeps the step on show in the address bar, so that links and the back button work. */
export class Address {
  #before;
  #after;
  #pending = null;

  /** `firstStep` is the address of step 0, from which every other step's follows. */
  constructor(firstStep) {
    [, this.#before, this.#after] = new URL(firstStep, location.href).href.match(/^(.*\D)0((?:\?revision=\d+)?)$/);
  }

  url(number) {
    return `${this.#before}${number}${this.#after}`;
  }

  /** A link that stays with its step when a correction shifts the numbers. */
  permalink({ number, id }) {
    const { pathname, search } = new URL(this.url(number));
    // Other people may reach the server by another address than the one in the bar.
    const url = new URL(pathname + search, document.documentElement.dataset.site);
    url.searchParams.set("id", id);
    return url.href;
  }

  /** The step of this replay that an address means, or null if it leads elsewhere. */
  numberIn(href) {
    const number = parseInt(href.slice(this.#before.length), 10);
    return href === this.url(number) ? number : null;
  }

  watch(number, onReturn) {
    history.replaceState({ number }, "");
    addEventListener("popstate", ({ state }) => {
      clearTimeout(this.#pending?.timer);
      this.#pending = null;
      const returned = state?.number ?? this.numberIn(location.href);
      if (returned !== null) onReturn(returned);
    });
  }

  push(number) {
    this.#settle();
    this.#pending = { method: "pushState", number, timer: setTimeout(() => this.#settle(), AFTER_PAINT_MS) };
  }

  /** For a held key, a dragged slider or autoplay: the whole run is one entry in the history. */
  replace(number) {
    this.#pending ??= { method: "replaceState", timer: setTimeout(() => this.#settle(), SETTLE_MS) };
    this.#pending.number = number;
  }

  #settle() {
    if (!this.#pending) return;
    clearTimeout(this.#pending.timer);
    this.#write(this.#pending.method, this.#pending.number);
    this.#pending = null;
  }

  #write(method, number) {
    try {
      history[method]({ number }, "", this.url(number));
    } catch (error) {
      // Browsers ration history entries, and the replay must go on without one.
      if (error.name !== "SecurityError") throw error;
    }
  }
}
