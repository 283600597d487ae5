/** Steps forward by itself, until the end or until the viewer takes over. */
export class Autoplay {
  #player;
  #button;
  #timer = null;

  constructor(player) {
    this.#player = player;
    this.#button = player.root.querySelector("[data-autoplay]");
    this.#button.addEventListener("click", () => this.toggle());
    addEventListener("popstate", () => this.stop());
  }

  toggle() {
    if (this.#timer !== null) return this.stop();
    const player = this.#player;
    this.#button.setAttribute("aria-pressed", "true");
    player.jump(player.number === player.summary.last ? "first" : "next");
    this.#wait();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#button.setAttribute("aria-pressed", "false");
  }

  #wait() {
    const player = this.#player;
    if (player.number === player.summary.last) return this.stop();
    this.#timer = setTimeout(() => {
      if (!player.root.hasAttribute("aria-busy")) player.jump("next", { continuing: true });
      this.#wait();
    }, Number(player.root.querySelector("[data-pace]").value));
  }
}
