import { bodyOf, heldBack, needsPlayer, sameSeen } from "./step.js";

const RETRY_MS = 1500;
// After this long with no answer, play goes on without one.
const SLOW_MS = 1500;

/**
 * The steps that are not stored yet, oldest first. They are sent one at a time, each until the server answers.
 * A step keeps its request id for life, so however often it is sent it is stored once.
 * One that needs its player holds up those behind it, so the order in which they were tapped is kept.
 */
export class Outbox {
  #memory;
  #post;
  #listener;
  #sending = false;
  #retry;
  /** Whether the oldest step is waiting for the network. */
  delayed = false;

  /**
   * @param {{value: any[]}} memory keeps the steps over a reload
   * @param {(body: object) => Promise<{status: number, body: any}>} post rejects if there is no answer
   * @param {{changed(): void, stored(step: any, seen: any): Promise<void>}} listener
   */
  constructor(memory, post, listener) {
    this.#memory = memory;
    this.#post = post;
    this.#listener = listener;
  }

  get steps() {
    return this.#memory.value;
  }

  add(...steps) {
    this.#keep([...this.steps, ...steps]);
  }

  update(step) {
    this.replace(step, step);
  }

  drop(step) {
    this.replace(step);
  }

  /** The others take its place in the queue, and follow whatever it would have followed. */
  replace(step, ...others) {
    this.#keep(this.steps.flatMap((each) => (each.request === step.request ? others.map((other) => ({ ...other, seen: each.seen })) : each)));
  }

  /** Do first what a step was told is owed. */
  precede(step, ...others) {
    this.replace(step, ...others, { ...step, owed: null });
  }

  /** Go on without these duties: no waiting step is told of them again. */
  passOver(duties) {
    const texts = duties.map(({ text }) => text);
    this.#keep(this.steps.map((step) => ({ ...step, owed: null, known: step.known && [...step.known, ...texts] })));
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
    const answer = await this.#post(bodyOf(step)).catch(() => null);
    if (answer?.status === 201) await this.#stored(step, answer.body);
    clearTimeout(slow);
    this.#sending = false;
    if (!answer) {
      this.#retry = setTimeout(() => this.send(), RETRY_MS);
      return this.#delay();
    }
    this.delayed = false;
    // Another tab may have changed the step while it was on its way.
    const unchanged = this.steps.some((each) => JSON.stringify(each) === JSON.stringify(step));
    if (answer.status !== 201 && unchanged) this.update(heldBack(step, answer));
    else this.changed();
  }

  changed() {
    if (!this.steps.length) this.delayed = false;
    this.#listener.changed();
    this.send();
  }

  async #stored(step, { revision, id }) {
    const seen = { revision, last_step: id };
    await this.#listener.stored(step, seen);
    this.#memory.value = movedOn(this.steps.filter((each) => each.request !== step.request), step.seen, seen);
  }

  #delay() {
    if (this.delayed || !this.steps.length) return;
    this.delayed = true;
    this.#listener.changed();
  }

  #keep(steps) {
    this.#memory.value = steps;
    this.changed();
  }
}

function movedOn(steps, from, to) {
  return steps.map((step) => (sameSeen(step.seen, from) ? { ...step, seen: to } : step));
}
