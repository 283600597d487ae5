// The editor. Each use of a tool sends the whole draft, and gets back its next text and the board.
import { Gutter } from "../../http/static/gutter.js";
import { Board } from "./board.js";
import { Gestures } from "./gestures.js";
import { Palette, valuesIn } from "./palette.js";
import { post } from "./server.js";

const TYPING_PAUSE_MS = 400;

export class Editor {
  queue = Promise.resolve();
  waiting = 0;

  constructor(draft, dialog) {
    this.draft = draft;
    this.dialog = dialog;
    this.form = draft.form;
    this.board = new Board(this.part("board"));
    this.gutter = new Gutter(this.form.elements.text);
    this.markFaults();
    this.palette = new Palette(this.form.querySelector(".palette"), {
      onPick: () => {
        this.gestures.reset();
        this.redraw();
      },
      onAct: (tool) => this.use(tool, []),
    });
    this.gestures = new Gestures(this.board, this.palette, (targets) => this.use(this.palette.tool, targets));
    this.part("brush").addEventListener("change", () => this.gestures.reset());
    this.part("undo").addEventListener("click", () => this.undo());
    this.part("undo").disabled = !draft.history.length;
    dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
    dialog.addEventListener("submit", (event) => this.fillSheet(event));
  }

  // Takes up any draft that the browser kept, and says whether there was one.
  open() {
    const { draft, form } = this;
    this.followTyping(form.elements.text);
    form.addEventListener("input", ({ target }) => target.name && draft.store());
    this.part("start-over").addEventListener("click", () => {
      draft.forget();
      location.reload();
    });
    if ("refused" in form.dataset) return false;
    if (draft.stored) this.resume(draft.stored.fields);
    else this.uncoverBoard();
    return Boolean(draft.stored);
  }

  resume(fields) {
    for (const [name, value] of Object.entries(fields)) {
      if (this.form.elements[name]) this.form.elements[name].value = value;
    }
    this.part("resumed").hidden = false;
    this.redraw();
  }

  // On a phone the palette would cover the foot of a tall board, and a finger on the board paints.
  uncoverBoard() {
    const [board, palette] = [this.board.root, this.palette.root].map((part) => part.getBoundingClientRect());
    if (palette.left < board.right && palette.top < board.bottom) this.board.root.scrollIntoView();
  }

  followTyping(text) {
    let before, pause;
    text.addEventListener("focus", () => (before = text.value));
    text.addEventListener("input", () => {
      if (before !== null) this.draft.remember(before);
      before = null;
      clearTimeout(pause);
      pause = setTimeout(() => this.redraw(), TYPING_PAUSE_MS);
    });
  }

  part(name) {
    return this.form.querySelector(`[data-${name}]`);
  }

  // One after another, so that quick taps each build on the one before.
  inTurn(work, onFailure = (message) => this.palette.say(message, true)) {
    this.board.root.setAttribute("aria-busy", ++this.waiting > 0);
    this.queue = this.queue
      .then(work)
      .catch((error) => onFailure(error.message))
      .finally(() => this.board.root.setAttribute("aria-busy", --this.waiting > 0));
    return this.queue;
  }

  redraw() {
    return this.inTurn(() => this.send({ tool: this.palette.tool.name }));
  }

  use(tool, targets) {
    const { values } = this.palette;
    this.inTurn(async () => {
      const { sheet } = await this.send({ tool: tool.name, targets, values });
      // The board came drawn for that tool, and another is in hand.
      if (tool.name !== this.palette.tool.name) await this.send({ tool: this.palette.tool.name });
      if (sheet) this.openSheet(sheet);
    });
  }

  undo() {
    this.gestures.reset();
    this.inTurn(async () => {
      this.draft.undo();
      this.draft.store();
      await this.send({ tool: this.palette.tool.name });
      this.palette.say("Undone.");
    });
  }

  async send(tap) {
    const answer = await post(this.form.dataset.taps, { form: this.draft.fields, ...tap });
    if (tap.targets || tap.sheet) {
      this.draft.text = answer.text;
      this.draft.store();
    }
    this.show(answer);
    return answer;
  }

  show({ board, checks, errors, message }) {
    if (board) this.board.draw(board, this.gestures.kinds);
    this.gestures.show();
    if (this.part("checks")) this.part("checks").innerHTML = checks ?? "";
    this.part("errors").innerHTML = errors;
    this.markFaults();
    this.part("undo").disabled = !this.draft.history.length;
    if (errors) this.part("as-text").open = true;
    if (message) this.palette.say(message);
  }

  markFaults() {
    this.gutter.mark(this.part("errors").querySelectorAll("[data-line]"));
  }

  openSheet({ target, html }) {
    this.sheet = target;
    this.dialog.querySelector("[data-sheet]").innerHTML = html;
    this.dialog.querySelector("[role=alert]").textContent = "";
    this.dialog.showModal();
  }

  fillSheet(event) {
    event.preventDefault();
    const fill = async () => {
      if (!this.dialog.open) return;
      await this.send({ tool: this.palette.tool.name, sheet: this.sheet, values: valuesIn(this.dialog) });
      this.dialog.close();
      if (this.dialog.contains(document.activeElement) || document.activeElement === document.body) this.board.focus(this.board.offered[0], { preventScroll: true });
    };
    this.inTurn(fill, (message) => (this.dialog.querySelector("[role=alert]").textContent = message));
  }
}
