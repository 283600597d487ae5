/** Line numbers beside a textarea, with each refused line marked until it is changed. */
export class Gutter {
  #box;
  #gutter;
  #lines = [];
  #faults = [];

  constructor(box) {
    this.#box = box;
    this.#gutter = box.parentElement.querySelector(".gutter");
    box.addEventListener("input", () => this.#followEdit());
    box.addEventListener("scroll", () => this.#draw(), { passive: true });
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  /** Each item tells of the fault in its `data-line`, and a tap on it selects that line. */
  mark(items) {
    this.#lines = this.#box.value.split("\n");
    this.#faults = Array.from(items, (item) => {
      const index = Math.max(item.dataset.line - 1, 0);
      const fault = { item, index, text: this.#lines[index] };
      item.addEventListener("click", (event) => {
        event.preventDefault();
        this.#select(fault);
      });
      return fault;
    });
    this.#draw();
    // The text must not scroll away from under somebody who is typing.
    if (this.#faults.length && document.activeElement !== this.#box) this.#reveal(this.#faults[0]);
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.#box).lineHeight);
  }

  #stands({ index, text }) {
    return this.#lines[index] === text;
  }

  /** Only the lines in sight are drawn: a record may have a hundred thousand. */
  #draw() {
    const [{ scrollTop, clientHeight }, height] = [this.#box, this.#lineHeight];
    const first = Math.floor(scrollTop / height);
    const end = Math.min(this.#lines.length, first + Math.ceil(clientHeight / height) + 1);
    const refused = new Set(this.#faults.filter((fault) => this.#stands(fault)).map(({ index }) => index));
    const rows = [];
    for (let index = first; index < end; index++) {
      rows.push(Object.assign(document.createElement("div"), { textContent: index + 1, className: refused.has(index) ? "refused" : "" }));
    }
    this.#gutter.replaceChildren(...rows);
    this.#gutter.style.setProperty("--shift", `${first * height - scrollTop}px`);
  }

  /** Keep each fault with its line when lines above it are added or removed. */
  #followEdit() {
    const edited = this.#box.value.split("\n");
    const firstChanged = this.#lines.findIndex((line, index) => line !== edited[index]);
    const added = edited.length - this.#lines.length;
    this.#lines = edited;
    for (const fault of this.#faults) {
      const pushed = fault.index === firstChanged && edited[fault.index + added] === fault.text;
      if (firstChanged >= 0 && (fault.index > firstChanged || pushed)) fault.index = Math.max(fault.index + added, 0);
      fault.item.classList.toggle("mended", !this.#stands(fault));
    }
    this.#draw();
  }

  #reveal({ index }) {
    this.#box.scrollTop = index * this.#lineHeight - this.#box.clientHeight / 3;
  }

  #select(fault) {
    const start = this.#lines.slice(0, fault.index).reduce((length, line) => length + line.length + 1, 0);
    this.#box.focus();
    this.#box.setSelectionRange(start, start + (this.#lines[fault.index] ?? "").length);
    this.#reveal(fault);
  }
}
