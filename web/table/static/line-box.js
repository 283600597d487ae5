import { get } from "./api.js";
import { button, present, verdictBadge } from "./dom.js";
import { spell } from "./spelling.js";

/** A line that is typed, or built by tapping the words that may come next and the names on the board. */
export class LineBox {
  #input;
  #words;
  #status;
  #table;

  constructor(form, table) {
    this.#input = form.elements.line;
    this.#words = form.querySelector(".chips");
    this.#status = form.querySelector("[role=status]");
    this.#table = table;
    this.#input.addEventListener("input", () => this.#complete());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const line = this.#input.value.trim();
      this.#input.value = "";
      if (line) table.begin({ line });
    });
  }

  /** With nothing to start from, it keeps what was typed before and takes the keyboard. */
  open(names, text) {
    if (names.length || text) this.#input.value = text || `${names.map(spell).join(" ")} `;
    if (!names.length) this.#input.focus();
    this.#complete();
  }

  addName(name) {
    this.#write(`${this.#input.value.trim()} ${spell(name)}`.trim());
  }

  #write(text) {
    const byKeyboard = this.#words.contains(document.activeElement);
    this.#input.value = `${text} `;
    this.#words.replaceChildren();
    if (byKeyboard) this.#input.focus();
    this.#complete();
  }

  async #complete() {
    const text = this.#input.value;
    const answer = await get("completions", { text }).catch(() => null);
    if (text !== this.#input.value) return;
    const { stem, words, verdict, problem } = answer?.status === 200 ? answer.body : this.#fromChoices(text);
    const chips = words.map((word) => button("", () => this.#write(stem + word), word));
    // Pressing a word must not take the focus, or the phone's keyboard would close.
    for (const chip of chips) chip.addEventListener("mousedown", (event) => event.preventDefault());
    this.#words.replaceChildren(...chips);
    this.#status.replaceChildren(...present([verdict ? verdictBadge(verdict) : !words.length && problem]));
  }

  /** With no network, the legal lines are all that there is to go by. */
  #fromChoices(text) {
    const stem = text.slice(0, text.lastIndexOf(" ") + 1);
    const lines = this.#table.outlook.choices.map(({ line }) => line).filter((line) => line.toLowerCase().startsWith(text.toLowerCase()));
    return { stem, words: [...new Set(lines.map((line) => line.slice(stem.length).split(" ")[0]))] };
  }
}
