import { keepPolling } from "../../http/static/polling.js";
import { localiseTimes } from "../../http/static/times.js";
import { get, post, requestId } from "./api.js";
import { Board } from "./board.js";
import { CardForm } from "./card-form.js";
import { LineBox } from "./line-box.js";
import { Memory } from "./memory.js";
import { Outbox } from "./outbox.js";
import { Sheet } from "./sheet.js";
import { spell } from "./spelling.js";
import { needsPlayer, newStep, reopened, sameSeen, withCard } from "./step.js";

/** The log page: the game as last heard of, what the player has tapped, and all that they can do. */
export class Table {
  actor = "";
  target = "";
  /** What else the selection might do. Null until the server has said, or failed to. */
  attempts = null;
  /** The card to be played with the next step. */
  card = null;
  /** A form or menu that covers the choices. */
  pane = "";
  problem = "";
  connected = true;
  #root;
  #sheet;
  #lineBox;
  #cardForm;
  #poll;
  #lastStored;

  constructor(root, state) {
    const { gameId, stateUrl } = root.dataset;
    this.#root = root;
    this.state = state;
    this.dice = new Memory(`dice.${gameId}`, "physical");
    this.board = new Board(root, (name) => this.#tap(name));
    this.outbox = new Outbox(gameId, { changed: () => this.#draw(), stored: (step, seen) => this.#stored(step, seen) });
    this.#sheet = new Sheet(root.querySelector(".sheet"));
    this.#lineBox = new LineBox(root.querySelector("form[data-in=line]"), this);
    this.#cardForm = new CardForm(root.querySelector("form[data-in=card]"));
    this.#poll = keepPolling({
      url: () => stateUrl,
      seal: state.seal,
      onChange: (next) => this.#follow(next),
      onReach: (reached) => this.#setConnected(reached),
      isFinished: () => this.state.finished,
    });
    this.#draw();
    this.#revealNews();
    this.outbox.send();
  }

  /** A line that is no piece's, such as a turn marker, is not offered again while it waits. */
  get choices() {
    const waiting = this.outbox.steps.filter((step) => !step.actor).map(({ line }) => line);
    return this.state.choices.filter(({ line }) => !waiting.includes(line));
  }

  get owed() {
    const waiting = this.outbox.steps.map(({ line }) => line);
    return this.state.owed.filter((duty) => !duty.choices.length || !duty.choices.every((line) => waiting.includes(line)));
  }

  /** The step that needs the player. */
  get asked() {
    return this.outbox.steps.findLast(needsPlayer);
  }

  get sending() {
    return this.outbox.delayed || !this.connected ? undefined : this.outbox.steps[0];
  }

  /** The latest step, if its dice were entered on this phone. */
  get slip() {
    const { step, seen } = this.#lastStored ?? {};
    return step?.answers.some(Array.isArray) && sameSeen(seen, this.state.seen) ? step : null;
  }

  select(actor, target = "") {
    Object.assign(this, { actor, target, attempts: null, pane: "", problem: "" });
    this.#draw();
    if (!actor && !target) return;
    this.board.reveal(target || actor);
    this.#fetchAttempts();
  }

  goHome() {
    this.select("");
  }

  back() {
    if (this.pane) this.open("");
    else if (this.asked) this.outbox.drop(this.asked);
    else this.select(this.target ? this.actor : "");
  }

  open(pane) {
    Object.assign(this, { pane, problem: "" });
    this.#draw();
  }

  /** The menu also offers to move the turn on past what is owed, which only the server can list. */
  openMore() {
    this.open("more");
    this.#fetchAttempts();
  }

  begin(offer, dice = offer.script && this.connected ? this.dice.value : "physical") {
    const aimedAt = this.state.pieces.includes(this.target) ? spell(this.target) : null;
    const step = newStep(offer, { seen: this.state.seen, dice, card: this.card, aimedAt });
    Object.assign(this, { actor: "", target: "", attempts: null, card: null, pane: "", problem: "" });
    this.outbox.add(step);
  }

  typeLine(names = [], text = "") {
    this.open("line");
    this.#lineBox.open(names, text);
  }

  holdCard(card) {
    this.card = card;
    this.open("");
  }

  /** For a step that was warned of, or else for the next step. */
  describeCard(step) {
    this.open("card");
    this.#cardForm.open(step?.findings.map(({ rule }) => rule) ?? [], (card) => {
      if (!step) return this.holdCard(card);
      this.pane = "";
      this.outbox.update(withCard(step, card));
    });
  }

  useDice(source) {
    this.dice.value = source;
    this.open("");
  }

  /** Resolves to the game's new `seen`, or to nothing if the step was not undone. */
  async undo(reason = "") {
    const asked = post("undo", { ...this.state.seen, request: requestId(), reason });
    this.open("undoing");
    const answer = await asked.catch(() => null);
    if (answer) await this.#poll();
    const undone = answer?.status === 200;
    this.goHome();
    if (!undone) this.#complain(answer?.body.message ?? "The server did not answer. When the network is back, see whether the step is still there.");
    return undone ? answer.body : undefined;
  }

  async mendDice() {
    const step = this.slip;
    const seen = await this.undo("A die was entered wrongly.");
    if (seen) this.outbox.add(reopened(step, seen));
  }

  #tap(name) {
    if (this.pane === "line") return this.#lineBox.addName(name);
    if (this.asked) return this.#answerByTap(name);
    if (name === this.actor) return this.select(this.target ? name : "");
    if (!this.actor && this.state.pieces.includes(name)) return this.select(name);
    const due = this.actor ? [] : this.#dueAt(name);
    if (due.length === 1) this.begin(due[0]);
    else this.select(this.actor, name);
  }

  /** What is owed at a place and starts with a question, so that a stray tap cannot log it. */
  #dueAt(place) {
    if (this.sending || this.dice.value === "server") return [];
    const lines = this.owed.flatMap((duty) => duty.choices);
    return this.choices.filter((choice) => !choice.actor && choice.target === place && choice.script && lines.includes(choice.line));
  }

  /** A victim or a landing place can be pointed at. */
  #answerByTap(name) {
    const answers = [...this.#root.querySelectorAll("[data-answer]")];
    const named = (wanted) => answers.find((each) => each.dataset.answer === wanted);
    (named(spell(name)) ?? named(this.board.placeOf(name)))?.click();
  }

  async #fetchAttempts() {
    const { actor, target, state } = this;
    const query = new URLSearchParams({ actor, target });
    const place = this.board.placeOf(target);
    if (place) query.append("target", place);
    const answer = await get("attempts", query).catch(() => null);
    if (actor !== this.actor || target !== this.target || state !== this.state) return;
    this.attempts = answer?.status === 200 ? answer.body : [];
    this.#draw();
  }

  async #stored(step, seen) {
    this.#lastStored = { step, seen };
    await this.#poll();
    // Should that poll have failed, the next step must not be taken to conflict with this one.
    if (sameSeen(this.state.seen, step.seen)) this.state.seen = seen;
  }

  #follow(state) {
    this.state = state;
    this.attempts = null;
    for (const [name, markup] of Object.entries(state.slots)) this.#root.querySelector(`[data-slot=${name}]`).innerHTML = markup;
    localiseTimes(this.#root);
    this.#root.querySelector(".sheet-latest").scrollTop = 0;
    this.#draw();
    if (this.actor || this.target || this.pane === "more") this.#fetchAttempts();
    else this.#revealNews();
    return state.seal;
  }

  /** A tournament's result is confirmed in the banner above the board. */
  #revealNews() {
    const banner = this.state.finished && this.#root.querySelector(".table-banner > *");
    if (banner) banner.scrollIntoView({ block: "nearest" });
    else this.board.reveal();
  }

  #setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.#draw();
    if (connected) this.outbox.send();
  }

  #complain(problem) {
    this.problem = problem;
    this.#draw();
  }

  #draw() {
    const lit = this.#sheet.draw(this);
    const answers = Array.from(this.#root.querySelectorAll("[data-answer]"), (each) => each.dataset.answer);
    const { actor, target } = this.asked?.choice ?? this;
    this.board.light([actor, target], [...lit, ...answers]);
    this.#root.querySelector(".offline").hidden = this.connected;
    this.#root.querySelector(".server-dice").hidden = this.dice.value !== "server";
    this.#root.dataset.lastStep = this.state.seen.last_step;
  }
}
