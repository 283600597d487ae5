import { keepPolling } from "../../http/static/polling.js";
import { localiseTimes } from "../../http/static/times.js";
import { post } from "./api.js";
import { attemptsFor, choicesFor } from "./attempts.js";
import { Board } from "./board.js";
import { tapOn } from "./board-taps.js";
import { CardForm } from "./card-form.js";
import { Hand } from "./hand.js";
import { LineBox } from "./line-box.js";
import { Memory } from "./memory.js";
import { unique } from "./offers.js";
import { Outbox } from "./outbox.js";
import { Outlook } from "./outlook.js";
import { Sheet } from "./sheet.js";
import { spell } from "./spelling.js";
import { needsPlayer, newStep, playedOn, sameSeen } from "./step.js";
import { Undo } from "./undo.js";

/** The log page: the game as last heard of, what the player has tapped, and all that they can do. */
export class Table {
  actor = "";
  target = "";
  /** What else the selection might do. Null until the server has said, or failed to. */
  attempts = null;
  /** A form or menu that covers the choices. */
  pane = "";
  connected = true;
  /** @type {Outlook} */
  outlook;
  /** @type {Undo} */
  undo;
  #root;
  #sheet;
  #lineBox;
  #cardForm;
  #lastStored;
  /** The request of a step that is being chosen again. */
  #replaced = "";
  /** The selected piece's choices, where the state lacks them or a card changes them. */
  #fetched = null;

  constructor(root, state) {
    const { gameId, stateUrl, cardless } = root.dataset;
    const queue = new Memory(`outbox.${gameId}`, []);
    this.#root = root;
    this.state = state;
    this.dice = new Memory(`dice.${gameId}`, "physical");
    this.hand = new Hand(gameId, cardless.split(" "));
    this.board = new Board(root, (name) => (this.pane === "line" ? this.#lineBox.addName(name) : tapOn(this, name)));
    this.outbox = new Outbox(queue, (body) => post("taps", body), { changed: () => this.#queueChanged(), stored: (step, seen) => this.#stored(step, seen) });
    this.#sheet = new Sheet(root.querySelector(".sheet"));
    this.#lineBox = new LineBox(root.querySelector("form[data-in=line]"), this);
    this.#cardForm = new CardForm(root.querySelector("form[data-in=card]"));
    this.catchUp = keepPolling({
      url: () => stateUrl,
      seal: state.seal,
      onChange: (next) => this.#follow(next),
      onReach: (reached) => this.#setConnected(reached),
      isFinished: () => this.state.finished,
    });
    queue.onChangeElsewhere(() => this.outbox.changed());
    addEventListener("online", () => this.outbox.send());
    this.outbox.changed();
    this.#revealNews();
  }

  get replacing() {
    return this.outbox.steps.find((step) => step.request === this.#replaced);
  }

  /** The step that needs the player. */
  get asked() {
    return this.replacing ? undefined : this.outbox.steps.findLast(needsPlayer);
  }

  get sending() {
    return this.outbox.delayed || !this.connected || this.replacing ? undefined : this.outbox.steps[0];
  }

  /** The latest step, if its dice were entered on this phone. */
  get slip() {
    const { step, seen } = this.#lastStored ?? {};
    return step?.answers.some(Array.isArray) && sameSeen(seen, this.state.seen) ? step : null;
  }

  /** The piece whose next action needs only its target tapped. */
  get acting() {
    if (this.outlook.isForecast) return this.sending?.actor ?? "";
    return this.outlook.owed.length ? "" : this.state.acting;
  }

  get actors() {
    const { state, outlook } = this;
    return state.abridged || outlook.isForecast ? this.board.among(state.pieces.filter((name) => state.repertoire.uses[name]?.places)) : unique(outlook.choices.map(({ actor }) => actor));
  }

  choicesOf(actor) {
    const { choices, owed } = this.outlook;
    const offers = actor === this.actor && this.#fetched ? this.#fetched : [...owed.flatMap((duty) => duty.offers), ...choices];
    return [...new Map(offers.filter((offer) => offer.actor === actor).map((offer) => [offer.line, offer])).values()];
  }

  select(actor, target = "") {
    if (actor !== this.actor) this.#fetched = null;
    Object.assign(this, { actor, target, attempts: null, pane: "" });
    this.#draw();
    this.#fetchOffers();
    if (actor || target) this.board.reveal(target || actor);
  }

  goHome() {
    this.select("");
  }

  back() {
    if (this.asked && !this.pane) return this.cancel(this.asked);
    if (this.pane === "line" || !(this.pane || this.actor || this.target)) this.#replaced = "";
    if (this.pane) this.open("");
    else this.select(this.target ? this.actor : "");
  }

  open(pane) {
    this.pane = pane;
    this.#draw();
    if (pane === "more") this.#fetchOffers();
  }

  openUndo() {
    this.undo = new Undo(this);
    this.open("undo");
  }

  /** One step, or several that need nothing more from the player. */
  begin(...offers) {
    this.#queue(offers, offers[0].script && this.connected && !this.outlook.isForecast ? this.dice.value : "physical");
  }

  /** A step that the server has rolled for already. */
  resume(offer) {
    this.#queue([offer], "server");
  }

  cancel(step) {
    this.hand.takeBack(step);
    this.outbox.drop(step);
  }

  /** The next step that is tapped or typed takes this one's place in the queue. */
  chooseAgain(step) {
    this.#replaced = step.request;
    this.select(step.actor ?? "");
  }

  /** The latest waiting step left none of these duties after all. */
  settle(duties) {
    this.outbox.update({ ...this.outbox.steps.at(-1), settled: duties.map(({ ownText }) => ownText) });
  }

  typeLine(names = [], text = "") {
    this.open("line");
    this.#lineBox.open(names, text);
  }

  holdCard(card) {
    this.hand.card = card;
    this.#fetched = null;
    this.select(this.actor, this.target);
  }

  /** For a step that was warned of, or else for the next step. */
  describeCard(step) {
    this.open("card");
    this.#cardForm.open(step?.actor ?? (this.actor || this.acting), step?.findings.map(({ rule }) => rule) ?? [], (card, lines) => {
      const defining = lines.map((line) => newStep({ line }, { seen: this.state.seen }));
      this.pane = "";
      if (step) return this.outbox.replace(step, ...defining, playedOn(step, card));
      this.outbox.add(...defining);
      this.holdCard(card);
    });
  }

  useDice(source) {
    this.dice.value = source;
    this.open("");
  }

  #queue(offers, dice) {
    const { outlook, replacing, asked, outbox } = this;
    const due = [...outlook.owed, ...outlook.aftermath, ...(asked?.owed ?? [])].flatMap((duty) => duty.offers);
    const aimedAt = this.state.pieces.includes(this.target) ? spell(this.target) : null;
    const known = outlook.isForecast ? [...outlook.known, ...outbox.steps.flatMap((step) => step.settled ?? [])] : null;
    const steps = offers.map((offer) => {
      const card = replacing?.card ?? this.hand.playWith(offer, due.some(({ line }) => line === offer.line));
      const step = newStep(offer, { seen: this.state.seen, dice, card, aimedAt, known });
      // An offer that was made without the card may ask for the wrong dice.
      return card && this.connected && (replacing || !this.#fetched) ? playedOn(step, card) : step;
    });
    Object.assign(this, { actor: "", target: "", attempts: null, pane: "" });
    this.#fetched = null;
    if (replacing) outbox.replace(replacing, ...steps);
    else if (asked?.owed) outbox.precede(asked, ...steps);
    else outbox.add(...steps);
  }

  async #fetchOffers() {
    const { actor, target, state, outlook } = this;
    if (!actor && !target && this.pane !== "more") return;
    const [attempts, choices] = await Promise.all([attemptsFor(this), this.#fetched ?? choicesFor(this)]);
    if (actor !== this.actor || target !== this.target || state !== this.state || outlook.isForecast !== this.outlook.isForecast) return;
    this.attempts = attempts;
    this.#fetched = choices;
    this.#draw();
  }

  async #stored(step, seen) {
    this.#lastStored = { step, seen };
    await this.catchUp();
    // Should that poll have failed, the next step must not be taken to conflict with this one.
    if (sameSeen(this.state.seen, step.seen)) this.state.seen = seen;
  }

  #follow(state) {
    this.state = state;
    this.attempts = null;
    this.#fetched = null;
    this.board.clear();
    for (const [name, markup] of Object.entries(state.slots)) this.#root.querySelector(`[data-slot=${name}]`).innerHTML = markup;
    localiseTimes(this.#root);
    this.#root.querySelector(".sheet-latest").scrollTop = 0;
    this.#draw();
    this.#fetchOffers();
    if (!this.actor && !this.target) this.#revealNews();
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
    this.outbox.changed();
  }

  /** What was selected while steps were on their way has only the forecast's offers. */
  #queueChanged() {
    const wasForecast = this.outlook?.isForecast;
    this.#draw();
    if (wasForecast && !this.outlook.isForecast) this.#fetchOffers();
  }

  #draw() {
    const { steps } = this.outbox;
    const held = steps.findIndex(needsPlayer);
    this.outlook = new Outlook(this.state, held < 0 ? steps : steps.slice(0, held));
    this.board.showMoved(this.outlook.moved);
    const { actor, target } = this.asked ?? this;
    const { selected = [actor, target], lit = [], routes = [] } = this.#sheet.draw(this);
    this.board.light(selected, lit);
    this.board.showRoutes(actor, routes);
    this.board.showReach(this.connected && !steps.length ? this.actor : "");
    this.#root.querySelector(".offline").hidden = this.connected;
    this.#root.querySelector(".quick-log").hidden = !this.state.quick;
    this.#root.querySelector(".server-dice").hidden = this.dice.value !== "server";
    this.#root.dataset.lastStep = this.state.seen.last_step;
  }
}
