// The board at the line under the cursor, and the words that may come next there.
import { accepted, asJson, reaching } from "../../http/static/asking.js";

const PATIENCE_MS = 20000;
const WORDS_SHOWN = 24;

export const reach = reaching("text", PATIENCE_MS);

/** A refusal or a lost connection throws an error whose message is fit to show. */
export async function ask(url, body) {
  const response = await accepted(await reach(url, { method: "POST", ...asJson(body) }));
  return response.json().catch(() => ({}));
}

export class Cursor {
  #form;
  #asked = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
  }

  /** With `typing`, its `typed` is completed: each word is a button in its `box`, which calls its `write`. */
  async show(text, line, typing = null) {
    const asked = ++this.#asked;
    const answer = await ask(this.#form.dataset.board, { text, line, ...(typing && { typed: typing.typed }) });
    if (asked !== this.#asked) return;
    const board = this.#form.querySelector("[data-drawn]");
    board.innerHTML = answer.board;
    centre(board, board.querySelector(`[data-target="${CSS.escape(answer.actor)}"]`));
    this.#form.querySelector("[data-caption]").innerHTML = answer.caption;
    const words = answer.words.filter((word) => answer.stem + word !== typing.typed);
    typing?.box.replaceChildren(...words.slice(0, WORDS_SHOWN).map((word) => chip(word, () => typing.write(`${answer.stem}${word} `))));
  }
}

// A tall map is more than the space holds.
function centre(board, piece) {
  if (!piece) return;
  const [frame, { top }] = [board.getBoundingClientRect(), piece.getBoundingClientRect()];
  board.scrollTop += top - frame.top - frame.height / 2;
}

function chip(word, choose) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: word });
  button.addEventListener("click", choose);
  // Pressing a word must not take the focus, or the phone's keyboard would close.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  return button;
}
