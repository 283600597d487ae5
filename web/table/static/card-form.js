import { postTo } from "./api.js";

/**
 * Describing a card: its title, and the rules that it waives, ticked from their plain words.
 * The owner's box adds fields for all else that a card can do, and turns them into the lines that define it.
 */
export class CardForm {
  #form;
  #rules;
  #onDescribed;

  constructor(form) {
    this.#form = form;
    this.#rules = [...form.querySelectorAll(".waivers .choice")];
    form.elements.search.addEventListener("input", () => this.#filter());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /** The `ticked` rules come first. */
  open(actor, ticked, onDescribed) {
    this.#onDescribed = onDescribed;
    this.#form.reset();
    this.#complain("");
    const { owner } = this.#form.elements;
    if ([...(owner?.options ?? [])].some(({ value }) => value === actor)) owner.value = actor;
    for (const { control } of this.#rules) control.checked = ticked.includes(control.value);
    const ordered = [...this.#rules].sort((one, other) => other.control.checked - one.control.checked);
    this.#form.querySelector(".waivers .choices").append(...ordered);
    this.#filter();
    this.#form.elements.title.focus();
  }

  /** With no network the card is played all the same, by its title and what it waives. */
  async #submit() {
    const said = new FormData(this.#form);
    const card = { title: String(said.get("title")).trim(), waives: said.getAll("waives") };
    const url = this.#form.querySelector("[data-define]")?.dataset.define;
    const play = this.#form.querySelector("button.primary");
    play.disabled = true;
    const answer = url && (await postTo(url, Object.fromEntries([...said.keys()].map((name) => [name, said.getAll(name)]))).catch(() => null));
    play.disabled = false;
    if (answer && answer.status !== 200) return this.#complain(answer.body.message);
    const lines = answer?.body.lines ?? [];
    this.#onDescribed(lines.length ? { ...card, waives: [], owner: said.get("owner") ?? "", says: lines.join("\n") } : card, lines);
  }

  #complain(message) {
    Object.assign(this.#form.querySelector("[role=alert]"), { textContent: message, hidden: !message });
  }

  #filter() {
    const words = this.#form.elements.search.value.toLowerCase().split(/\s+/);
    for (const rule of this.#rules) {
      rule.hidden = !rule.control.checked && !words.every((word) => rule.textContent.toLowerCase().includes(word));
    }
  }
}
