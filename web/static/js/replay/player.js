import { localiseTimes } from "../times.js";
import { Address } from "./address.js";
import { connectControls } from "./controls.js";
import { StepList } from "./step-list.js";

const RETRY_MS = 1500;
// A follower of a game in play would throw away each window of frames as soon as it came.
const QUIET_BEFORE_PREFETCH_MS = 3000;

/**
 * Shows the frames of a source in the markup of `replay/_player.html`, and says so with a `frame-shown` event.
 * A source has `cached(number)`, `frame(number)`, `rows(chunk)` and `prefetch(frame, last, direction)`.
 */
export class Player {
  #list;
  #direction = 1;
  #timer;
  #drawn = new Map();

  constructor(root, source) {
    this.root = root;
    this.source = source;
    this.summary = JSON.parse(root.dataset.summary);
    // The step asked for. While its frame is on the way, the root's `data-number` is still the one before.
    this.number = Number(root.dataset.number);
    this.address = new Address(root.dataset.firstStep);
    this.#list = new StepList(root.querySelector("[data-step-list]"), this);
    this.address.watch(this.number, (number) => this.show(number));
    connectControls(this);
    this.#list.follow();
    this.show(this.number);
  }

  /** Go to a step as the viewer asked. One that is `continuing` a run adds nothing to the history. */
  go(number, { continuing = false } = {}) {
    if (number === this.number || number < 0 || number > this.summary.last) return;
    this.address[continuing ? "replace" : "push"](number);
    this.show(number);
  }

  /** `name` is a key of a frame's `jumps`. */
  async jump(name, manner) {
    const from = this.number;
    const known = { first: 0, previous: from - 1, next: from + 1, last: this.summary.last };
    if (name in known) return this.go(known[name], manner);
    const frame = this.source.cached(from) ?? (await this.source.frame(from).catch(() => null));
    if (frame && frame.jumps[name] !== null) this.go(frame.jumps[name], manner);
  }

  async show(asked) {
    const number = Math.min(asked, this.summary.last);
    if (number !== this.number) this.#direction = Math.sign(number - this.number);
    this.number = number;
    this.root.querySelector("[type=range]").value = number;
    const frame = this.source.cached(number) ?? (await this.#await(number));
    if (!frame || number !== this.number) return;
    this.#draw(frame);
    this.#list.follow();
    this.source.prefetch(frame, this.summary.last, this.#direction);
  }

  /** The game has changed. `number` is the step to show now. Rejects, changing nothing, if it cannot be fetched. */
  async update(summary, number) {
    const from = this.number;
    const frame = await this.source.frame(number);
    this.summary = summary;
    this.root.dataset.revision = summary.revision;
    this.#fill(summary.slots);
    this.root.querySelector("[type=range]").max = summary.last;
    if (frame && this.number === from) {
      if (number !== from) this.address.replace(number);
      this.number = this.root.querySelector("[type=range]").value = number;
      this.#draw(frame);
      this.#later(() => this.source.prefetch(frame, summary.last, -1), QUIET_BEFORE_PREFETCH_MS);
    } else {
      this.show(this.number);
    }
    await this.#list.reload();
  }

  setConnected(connected) {
    this.root.querySelector("[data-connection]").hidden = connected;
  }

  async #await(number) {
    this.root.setAttribute("aria-busy", "true");
    try {
      const frame = await this.source.frame(number);
      this.setConnected(true);
      return frame;
    } catch {
      this.setConnected(false);
      this.#later(() => this.show(this.number), RETRY_MS);
      return null;
    }
  }

  #later(action, delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #draw(frame) {
    const { root } = this;
    const { number, id } = frame;
    const moved = id !== root.dataset.stepId;
    this.#fill(frame.slots);
    root.removeAttribute("aria-busy");
    Object.assign(root.dataset, { number, stepId: id });
    document.title = `${frame.name} · ${this.summary.title} · After Action`;
    if (moved) {
      root.querySelector("[data-slot=account]").scrollTop = 0;
      root.querySelector("[data-spoken]").textContent = `${frame.name}. ${frame.spoken}`;
    }
    this.#pointLinks(frame);
    root.dispatchEvent(new CustomEvent("frame-shown", { bubbles: true, detail: { number, id } }));
  }

  /** A slot whose markup is the same is left alone, so that what is open or focused in it stays so. */
  #fill(slots) {
    for (const [name, html] of Object.entries(slots)) {
      const slot = this.root.querySelector(`[data-slot=${name}]`);
      if (!slot || this.#drawn.get(name) === html) continue;
      this.#drawn.set(name, html);
      slot.innerHTML = html;
      localiseTimes(slot);
    }
  }

  #pointLinks(frame) {
    for (const link of this.root.querySelectorAll("[data-jump]")) {
      const target = frame.jumps[link.dataset.jump];
      link.setAttribute("aria-disabled", target === null);
      link.href = this.address.url(target ?? frame.number);
    }
    for (const link of this.root.querySelectorAll("[data-step-href]")) {
      link.href = link.dataset.stepHref
        .replace(/{id}|%7Bid%7D/g, encodeURIComponent(frame.id))
        .replace(/{number}|%7Bnumber%7D/g, frame.number);
    }
    this.root.querySelector("[data-step-link]")?.setAttribute("data-copy", this.address.permalink(frame));
  }
}
