const LOAD_WITHIN_PX = 400;

/** The list of steps. It holds only a run of chunks, so a game of any length is quick. */
export class StepList {
  #element;
  #player;
  #loading = new Set();
  #generation = 0;

  constructor(element, player) {
    this.#element = element;
    this.#player = player;
    element.addEventListener("scroll", () => this.#extendAtEdges(), { passive: true });
  }

  /** Mark the player's step, and bring it into view. */
  async follow() {
    const middle = this.#chunkOf(this.#player.number);
    if (!this.#chunk(middle)) await this.#load(middle);
    this.#mark();
    this.#load(middle - 1);
    this.#load(middle + 1);
  }

  /** The game has changed: draw the rows about the player's step again. */
  async reload() {
    const generation = ++this.#generation;
    const middle = this.#chunkOf(this.#player.number);
    const chunks = [middle - 1, middle, middle + 1].filter((chunk) => this.#exists(chunk));
    const rows = await Promise.all(chunks.map((chunk) => this.#player.source.rows(chunk)));
    if (generation !== this.#generation) return;
    this.#element.innerHTML = rows.join("");
    this.#mark();
  }

  #mark() {
    const list = this.#element;
    const row = list.querySelector(`[data-row="${this.#player.number}"]`);
    const marked = list.querySelector("[aria-current]");
    marked?.removeAttribute("aria-current");
    if (!row) return;
    row.setAttribute("aria-current", "step");
    if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
    requestAnimationFrame(() => row.hasAttribute("aria-current") && this.#reveal(row));
  }

  /** Only the list scrolls, never the page. */
  #reveal(row) {
    const list = this.#element;
    // A turn's row is sticky, so its own offset may mislead.
    const top = (row.matches(".opens-turn") ? row.parentElement : row).offsetTop;
    const [height, room] = [row.offsetHeight, list.clientHeight];
    const margin = Math.min(2.5 * height, room / 3);
    const nearest = Math.min(Math.max(list.scrollTop, top + height + margin - room), top - margin);
    list.scrollTop = Math.abs(nearest - list.scrollTop) > room / 2 ? top - room / 2 : nearest;
  }

  #extendAtEdges() {
    const { scrollTop, scrollHeight, clientHeight, firstElementChild, lastElementChild } = this.#element;
    if (scrollTop < LOAD_WITHIN_PX) this.#load(Number(firstElementChild.dataset.chunk) - 1);
    if (scrollHeight - scrollTop - clientHeight < LOAD_WITHIN_PX) this.#load(Number(lastElementChild.dataset.chunk) + 1);
  }

  async #load(chunk) {
    if (!this.#exists(chunk) || this.#chunk(chunk) || this.#loading.has(chunk)) return;
    const generation = this.#generation;
    this.#loading.add(chunk);
    // A chunk that fails to come is asked for again at the next step or scroll.
    const rows = await this.#player.source.rows(chunk).catch(() => null);
    this.#loading.delete(chunk);
    if (rows && generation === this.#generation && !this.#chunk(chunk)) this.#insert(chunk, rows);
  }

  #insert(chunk, rows) {
    const list = this.#element;
    const current = chunk === this.#chunkOf(this.#player.number);
    if (this.#chunk(chunk - 1)) {
      list.insertAdjacentHTML("beforeend", rows);
    } else if (this.#chunk(chunk + 1)) {
      const below = list.scrollHeight - list.scrollTop;
      list.insertAdjacentHTML("afterbegin", rows);
      list.scrollTop = list.scrollHeight - below;
    } else if (current) {
      list.innerHTML = rows;
    }
    if (current) this.#mark();
  }

  #chunk(chunk) {
    return this.#element.querySelector(`[data-chunk="${chunk}"]`);
  }

  #chunkOf(number) {
    return Math.floor(number / this.#player.summary.chunkSize);
  }

  #exists(chunk) {
    return chunk >= 0 && chunk <= this.#chunkOf(this.#player.summary.last);
  }
}
