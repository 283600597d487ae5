// Undo takes back the step that its sheet showed, whatever has been logged while that was open.
import { post } from "./api.js";
import { conflictList } from "./asking.js";
import { button, h, heading, icon } from "./dom.js";
import { reopened, requestId, summaryOf } from "./step.js";

const NO_ANSWER = "The server did not answer, so the step may still be there. Trying again cannot undo a second one.";

export class Undo {
  #table;
  #shown;
  #waiting;
  #slip;
  #request = requestId();
  #answer;

  constructor(table) {
    this.#table = table;
    this.#shown = { ...table.state };
    this.#waiting = table.outbox.steps.at(-1);
    this.#slip = table.slip;
  }

  get view() {
    if (this.#answer?.body.steps) return { name: "conflict", content: this.#conflict() };
    return { name: "undo", content: this.#waiting ? this.#dropping() : this.#undoing() };
  }

  #dropping() {
    const [table, step] = [this.#table, this.#waiting];
    const subject = h("small", {}, summaryOf(step));
    if (!table.outbox.steps.some(({ request }) => request === step.request)) {
      return [heading("That step waits no longer", subject), h("p.muted", {}, "The network is back. Go back, and press Undo again to take it out of the log.")];
    }
    const drop = () => {
      table.cancel(step);
      table.goHome();
    };
    return [
      heading("Drop the step that is waiting?", subject),
      h("p.muted", {}, "If it has reached the server after all, it will show in the log, where you can undo it."),
      button(".primary.offer", drop, "Drop it"),
    ];
  }

  #undoing() {
    const { barToUndo, latest } = this.#shown;
    if (barToUndo) return [heading("This cannot be undone"), h("p", {}, barToUndo)];
    return [
      heading("Undo the latest step?"),
      h("p", {}, h("code", {}, latest)),
      this.#answer === undefined
        ? h("p.muted", {}, "The replay will show that it was undone, and by whom.")
        : h("p.notice.error", {}, this.#answer?.body.message ?? NO_ANSWER),
      h("div.pair", {},
        this.#slip && button("", () => this.#send(this.#slip), icon("die"), "Mend its dice"),
        button(".primary", () => this.#send(), icon("undo"), "Undo it")),
    ];
  }

  #conflict() {
    return [
      conflictList(this.#answer.body, this.#shown.seen, "Nothing was undone."),
      h("p.notice", {}, "You meant to undo: ", h("b", {}, this.#shown.latest)),
      h("div.pair", {}, button(".primary", () => this.#table.goHome(), "Leave it")),
    ];
  }

  /** A step to mend is opened again at its last die. */
  async #send(toMend) {
    const table = this.#table;
    table.open("undoing");
    const reason = toMend ? "A die was entered wrongly." : "";
    this.#answer = await post("undo", { ...this.#shown.seen, request: this.#request, reason }).catch(() => null);
    if (this.#answer) await table.catchUp();
    if (this.#answer?.status !== 200) return table.open("undo");
    table.goHome();
    if (toMend) table.outbox.add(reopened(toMend, this.#answer.body));
  }
}
