import { localiseTimes } from "../../http/static/times.js";
import { Address } from "./address.js";
import { connectControls } from "./controls.js";
import { patch } from "./patch.js";
import { StepList } from "./step-list.js";

const RETRY_MS = 1500;
const ONE_COLUMN = matchMedia("(max-width: 899px)");

/**
 * Shows the frames of a source in the markup of `replay/_player.html`, between the events `frame-leaving` and `frame-shown`.
 * A source has `cached`, `outdated`, `frame`, `rows` and `prefetch`, as `FetchedFrames` describes them.
 */
export class Player {
  #list;
  #direction = 1;
  #retry;
  #drawn = new Map();

  constructor(root, source) {
    this.root = root;
    this.source = source;
    this.slider = root.querySelector("[type=range]");
    this.summary = JSON.parse(root.dataset.summary);
    // The step asked for. While its frame is on the way, the root's `data-number` is still the one before.
    this.number = Number(root.dataset.number);
    this.address = new Address(root.dataset.firstStep);
    this.#list = new StepList(root.querySelector("[data-step-list]"), this);
    this.address.watch(this.number, (number) => this.show(number));
    this.#pointStepLinks({ number: this.number, id: root.dataset.stepId });
    connectControls(this);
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
    this.number = this.slider.value = number;
    this.#list.follow();
    const frame = this.source.cached(number) ?? (await this.#fetch(number));
    if (!frame || number !== this.number) return;
    this.#draw(frame);
    this.source.prefetch(frame, this.summary.last, this.#direction);
  }

  /**
   * The game has changed, and `number` is the step to show now. Rejects if the server cannot be reached.
   * It prefetches nothing: a room of followers would each ask for a window of frames after every step.
   */
  async update(summary, number) {
    const from = this.number;
    const frame = await this.source.frame(number);
    this.summary = summary;
    this.root.dataset.revision = summary.revision;
    this.#fill(summary.slots);
    this.slider.max = summary.last;
    if (frame && this.number === from) {
      if (number !== from) this.address.replace(number);
      this.number = this.slider.value = number;
      this.#draw(frame);
    } else {
      this.show(this.number);
    }
    await this.#list.reload();
  }

  setConnected(connected) {
    this.root.querySelector("[data-connection]").hidden = connected;
  }

  async #fetch(number) {
    const outdated = this.source.outdated(number);
    if (outdated) this.#draw(outdated);
    else this.root.setAttribute("aria-busy", "true");
    try {
      const frame = await this.source.frame(number);
      this.setConnected(true);
      return frame;
    } catch {
      this.setConnected(false);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.show(this.number), RETRY_MS);
      return null;
    }
  }

  #draw(frame) {
    const { root } = this;
    const { number, id } = frame;
    const moved = id !== root.dataset.stepId;
    // The step that the page came with is already drawn, and may have been tapped.
    const isNew = moved || this.#drawn.size > 0;
    if (isNew) root.dispatchEvent(new CustomEvent("frame-leaving"));
    if (moved) {
      // Scrolling now would lay the page out twice.
      requestAnimationFrame(() => (root.querySelector("[data-slot=account]").scrollTop = 0));
      root.querySelector("[data-spoken]").textContent = `${frame.name}. ${frame.spoken}`;
    }
    this.#keepingControls(() => {
      if (isNew) this.#fill(frame.slots);
      root.classList.toggle("has-several", root.querySelector(".replay-board figure + figure") !== null);
    }, moved);
    this.#revealChange();
    root.removeAttribute("aria-busy");
    Object.assign(root.dataset, { number, stepId: id });
    document.title = `${frame.name} · ${this.summary.title} · After Action`;
    this.#pointJumps(frame);
    this.#pointStepLinks(frame);
    root.dispatchEvent(new CustomEvent("frame-shown", { bubbles: true, detail: { number, id } }));
  }

  /** In one column, a board that changes its height would move the buttons from under the thumb. */
  #keepingControls(draw, moved) {
    if (!moved || !ONE_COLUMN.matches) return draw();
    const controls = this.root.querySelector(".transport");
    const { top } = controls.getBoundingClientRect();
    draw();
    if (top > 0) scrollBy(0, controls.getBoundingClientRect().top - top);
  }

  /** A slot whose markup is the same is left alone, so that what the viewer opened in it stays open. */
  #fill(slots) {
    for (const [name, html] of Object.entries(slots)) {
      const slot = this.root.querySelector(`[data-slot=${name}]`);
      if (!slot || this.#drawn.get(name) === html) continue;
      this.#drawn.set(name, html);
      patch(slot, html);
      localiseTimes(slot);
    }
  }

  /** A board too wide for its pane scrolls to where the step happened. */
  #revealChange() {
    for (const mat of this.root.querySelectorAll(".is-wide > .art-mat")) {
      const [pane, change] = [mat, mat.querySelector(".is-changed")].map((each) => each?.getBoundingClientRect());
      if (change && (change.left < pane.left || change.right > pane.right)) {
        mat.scrollLeft += (change.left + change.right - pane.left - pane.right) / 2;
      }
    }
  }

  #pointJumps(frame) {
    for (const link of this.root.querySelectorAll("[data-jump]")) {
      const target = frame.jumps[link.dataset.jump];
      link.setAttribute("aria-disabled", target === null);
      link.href = this.address.url(target ?? frame.number);
    }
  }

  #pointStepLinks({ number, id }) {
    for (const link of this.root.querySelectorAll("[data-step-href]")) {
      link.href = link.dataset.stepHref
        .replace(/{id}|%7Bid%7D/g, encodeURIComponent(id))
        .replace(/{number}|%7Bnumber%7D/g, number);
    }
    const copy = this.root.querySelector("[data-step-link]");
    copy?.setAttribute("data-copy", this.address.permalink({ number, id }));
  }
}
