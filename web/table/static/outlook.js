import { spell } from "./spelling.js";
import { hasMissed, isDecided } from "./step.js";

const TURN = "turn";
const PLACES = "places";

const firstWord = (line) => line.split(" ")[0];
const isMarker = (step) => !step.actor && !step.target;

/**
 * What may come next, given the game as last heard of and the steps that wait.
 * With none waiting it is what the server said. Behind them it is a forecast, made with no rules:
 * markers follow the course that the server foresaw, and pieces are offered their kinds of action on any target.
 */
export class Outlook {
  #state;
  #waiting;
  #stage = 0;
  #laps = 0;
  /** The waiting steps since the latest marker. */
  #recent = [];

  constructor(state, waiting) {
    this.#state = state;
    this.#waiting = waiting;
    for (const step of waiting) this.#recent = isMarker(step) && this.#pass(step) ? [] : [...this.#recent, step];
  }

  get isForecast() {
    return this.#waiting.length > 0;
  }

  /** The choices of a piece stand until it acts or the turn moves on. */
  get choices() {
    if (!this.isForecast) return this.#state.choices;
    const standing = (choice) => choice.actor && !this.#recent.some((step) => step.actor === choice.actor);
    return [...this.#markers, ...(this.#hasMovedOn ? [] : this.#state.choices.filter(standing))];
  }

  get #open() {
    const isDone = (duty) => duty.offers.some(({ line }) => this.#waiting.some((step) => step.line === line));
    return this.#hasMovedOn ? [] : this.#state.owed.filter((duty) => !isDone(duty));
  }

  /** The texts of the duties that the player has been shown. */
  get known() {
    return this.#open.map(({ text }) => text);
  }

  get owed() {
    // A roll that opens the turn comes too late once a piece has acted of its own accord.
    const dueFrom = this.#state.owed.flatMap((duty) => duty.offers.map(({ actor }) => actor));
    const isPassed = (duty) => duty.offers.every(isMarker) && this.#waiting.some(({ actor }) => actor && !dueFrom.includes(actor));
    return this.#open.filter((duty) => !isPassed(duty));
  }

  /** What the latest waiting step leaves owing if it succeeded, such as the damage of a hit. */
  get aftermath() {
    const step = this.#waiting.at(-1);
    const duties = step && !step.settled && !hasMissed(step) ? (this.#patternOf(step)?.aftermath ?? []) : [];
    const verbOf = ({ line, actor }) => firstWord(line.replace(`${spell(actor)} `, ""));
    const told = ({ text }) => (isDecided(step) ? text : `If that hit: ${text}`);
    return duties.map((duty) => ({ ...duty, text: told(duty), ownText: duty.text, offers: this.offers(step.target, "").filter((offer) => duty.verbs.includes(verbOf(offer))) }));
  }

  /** By piece, where the waiting steps leave it. */
  get moved() {
    return new Map(this.#waiting.filter((step) => this.#patternOf(step)?.moves).map((step) => [step.actor, step.target]));
  }

  /** What a piece might do to a target. Either may be "". */
  offers(actor, target) {
    // His first move may have been to enter play, which his next is not.
    const movesOn = ({ line }) => line === `${spell(actor)} move ${spell(target)}` && this.moved.has(actor);
    return this.#patterns(actor, target).map(({ offer }) => ({ ...offer, forecast: true, ...(movesOn(offer) && { label: `Move to ${target}` }) }));
  }

  get #hasMovedOn() {
    return this.#recent.length < this.#waiting.length;
  }

  get #markers() {
    const renumbered = (text) => text.replace(/\bturn (\d+)/, (_, turn) => `turn ${Number(turn) + this.#laps}`);
    const offers = this.#state.course[this.#stage]?.offers ?? [];
    return offers
      .map((offer) => ({ ...offer, line: renumbered(offer.line), label: renumbered(offer.label) }))
      .filter(({ line }) => !this.#recent.some((step) => step.line === line));
  }

  /** Go on to the stage after this marker's, if it has one in this turn. After the course's last, its last turn repeats. */
  #pass({ line }) {
    const words = this.#state.course.map(({ taken }) => firstWord(taken));
    const at = words.findIndex((word, index) => index >= this.#stage && (word === firstWord(line) || word === TURN));
    if (at < 0 || words[at] !== firstWord(line)) return false;
    const isLast = at === words.length - 1 && words[at] === TURN;
    this.#stage = (isLast ? words.indexOf(TURN) : at) + 1;
    this.#laps += Number(isLast);
    return true;
  }

  #patterns(actor, target) {
    const { patterns, kinds, uses } = this.#state.repertoire;
    const kind = target && (this.#state.pieces.includes(target) ? kinds[target] : PLACES);
    return (uses[actor]?.[kind] ?? []).map((index) => filled(patterns[index], { actor, target }));
  }

  /** A move's own line has its route too. */
  #patternOf({ actor = "", target = "", line }) {
    const isRoute = (own) => line.startsWith(own.slice(0, -spell(target).length)) && line.endsWith(` ${spell(target)}`);
    return this.#patterns(actor, target).find(({ offer, moves }) => offer.line === line || (moves && isRoute(offer.line)));
  }
}

/** With names in place of `{actor}` and `{target}`, which a line must spell. */
function filled(value, names, key = "") {
  if (typeof value === "string") return value.replace(/\{(actor|target)\}/g, (_, role) => (key === "line" ? spell(names[role]) : names[role]));
  if (Array.isArray(value)) return value.map((each) => filled(each, names));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, filled(each, names, name)]));
}
