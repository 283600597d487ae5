import { post } from "./api.js";
import { Memory } from "./memory.js";
import { bodyOf, heldBack, needsPlayer, sameSeen } from "./step.js";

const RETRY_MS = 1500;
// After this long with no answer, play goes on without one.
const SLOW_MS = 1500;

/**
 * The steps that are not stored yet, oldest first. They are sent one at a time, each until the server answers.
 * A step keeps its request id for life, so however often it is sent it is stored once.
 */
export class Outbox {
  #memory;
  #listener;
  #sending = false;
  #retry;
  /** Whether the oldest step is waiting for the network. */
  delayed = false;

  /** `listener` has `changed()` and `stored(step, seen)`. */
  constructor(gameId, listener) {
    this.#memory = new Memory(`outbox.${gameId}`, []);
    this.#listener = listener;
    this.#memory.onChangeElsewhere(() => this.#changed());
    addEventListener("online", () => this.send());
  }

  get steps() {
    return this.#memory.value;
  }

  add(step) {
    this.#keep([...this.steps, step]);
  }

  update(step) {
    this.#keep(this.steps.map((each) => (each.request === step.request ? step : each)));
  }

  drop(step) {
    this.#keep(this.#without(step, this.steps));
  }

  /** Log a step after what somebody else logged first, and those that were tapped after it too. */
  insist(step) {
    const { revision, last_step } = step.conflict;
    // The server rolls afresh once play has moved on, so what was picked for the old roll is void.
    const again = step.dice === "server" ? { answers: [], base: 0, script: null, rolls: [] } : {};
    const steps = this.steps.map((each) => (each.request === step.request ? { ...step, ...again, conflict: null } : each));
    this.#keep(movedOn(steps, step.seen, { revision, last_step }));
  }

  async send() {
    const [step] = this.steps;
    if (this.#sending || !step || needsPlayer(step)) return;
    clearTimeout(this.#retry);
    this.#sending = true;
    const slow = setTimeout(() => this.#delay(), SLOW_MS);
    const answer = await post("taps", bodyOf(step)).catch(() => null);
    if (answer?.status === 201) await this.#stored(step, answer.body);
    clearTimeout(slow);
    this.#sending = false;
    if (!answer) {
      this.#retry = setTimeout(() => this.send(), RETRY_MS);
      return this.#delay();
    }
    this.delayed = false;
    if (answer.status === 201) this.#changed();
    else this.update(heldBack(step, answer));
  }

  async #stored(step, { revision, id }) {
    const seen = { revision, last_step: id };
    await this.#listener.stored(step, seen);
    this.#memory.value = movedOn(this.#without(step, this.steps), step.seen, seen);
  }

  #without(step, steps) {
    return steps.filter((each) => each.request !== step.request);
  }

  #delay() {
    if (this.delayed || !this.steps.length) return;
    this.delayed = true;
    this.#listener.changed();
  }

  #keep(steps) {
    this.#memory.value = steps;
    this.#changed();
  }

  #changed() {
    if (!this.steps.length) this.delayed = false;
    this.#listener.changed();
    this.send();
  }
}

function movedOn(steps, from, to) {
  return steps.map((step) => (sameSeen(step.seen, from) ? { ...step, seen: to } : step));
}
