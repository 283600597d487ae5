/** Describing a card: its title, and the rules that it waives, ticked from their plain words. */
export class CardForm {
  #form;
  #rules;
  #onDescribed;

  constructor(form) {
    this.#form = form;
    this.#rules = [...form.querySelectorAll(".choice")];
    form.elements.search.addEventListener("input", () => this.#filter());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const said = new FormData(form);
      this.#onDescribed({ title: String(said.get("title")).trim(), waives: said.getAll("waives") });
    });
  }

  /** The `ticked` rules come first. */
  open(ticked, onDescribed) {
    this.#onDescribed = onDescribed;
    this.#form.reset();
    for (const { control } of this.#rules) control.checked = ticked.includes(control.value);
    const ordered = [...this.#rules].sort((one, other) => other.control.checked - one.control.checked);
    this.#form.querySelector(".choices").append(...ordered);
    this.#filter();
    this.#form.elements.title.focus();
  }

  #filter() {
    const words = this.#form.elements.search.value.toLowerCase().split(/\s+/);
    for (const rule of this.#rules) {
      rule.hidden = !rule.control.checked && !words.every((word) => rule.textContent.toLowerCase().includes(word));
    }
  }
}
