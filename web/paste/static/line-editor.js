// The box under a tapped line, in which it is changed, removed or followed by another.
const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template[data-line-editor]"));

export class LineEditor {
  #root = /** @type {HTMLElement} */ (template.content.firstElementChild.cloneNode(true));
  #input = this.#root.querySelector("input");
  #page;
  #line = 0;
  // How many lines of the text give way: none for a new line, and two for a note with its gap.
  #count = 1;
  #opened = "";

  constructor(page) {
    this.#page = page;
    this.#input.addEventListener("input", () => this.#complete());
    this.#input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#do("change");
    });
    for (const button of this.#root.querySelectorAll("button")) button.addEventListener("click", () => this.#do(button.dataset.does));
  }

  open(row, line, { text = this.#page.lines[line - 1].trim(), count = 1, focus = false } = {}) {
    [this.#line, this.#count, this.#input.value] = [line, count, text];
    this.#opened = text;
    row.after(this.#root);
    this.#root.querySelector("[data-does=change]").textContent = count ? "Change" : "Add";
    for (const does of ["add", "remove"]) this.#root.querySelector(`button[data-does=${does}]`).toggleAttribute("hidden", !count);
    this.#root.scrollIntoView({ block: "nearest" });
    if (focus) this.#input.focus();
    this.#complete();
  }

  /** What is typed counts, though its button was not tapped. */
  flush() {
    const typed = this.#input.value.trim();
    if (this.#root.isConnected && typed && typed !== this.#opened) this.#do("change");
  }

  close() {
    this.#root.remove();
  }

  #do(what) {
    const typed = this.#input.value.trim();
    if (what === "add" && typed && typed !== this.#opened) this.#page.replace(this.#line + this.#count, 0, [typed]);
    else if (what === "add") this.open(this.#root.previousElementSibling, this.#line + this.#count, { text: "", count: 0, focus: true });
    else this.#page.replace(this.#line, this.#count, what === "change" && typed ? [typed] : []);
  }

  #complete() {
    const [lines, typed] = [this.#page.lines, this.#input.value];
    lines.splice(this.#line - 1, this.#count, typed);
    const write = (text) => {
      this.#input.value = text;
      this.#complete();
    };
    this.#page.look(lines.join("\n"), this.#line, { typed, write, box: this.#root.querySelector(".next-words") });
  }
}
