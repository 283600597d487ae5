// The queue of waiting steps against a model: two phones, one log, and a network that loses anything.
import assert from "node:assert/strict";
import { mock, test } from "node:test";
import fc from "fast-check";
import { Outbox } from "../../web/table/static/outbox.js";
import { answered, heeded, isWarned, needsPlayer, newStep, sameSeen } from "../../web/table/static/step.js";

const NOTHING = { owed: [], script: null, answers: [], later: [], findings: [], rolls: [] };
const settled = () => new Promise(setImmediate);

/** Answers as the API does. A line's first word says what the server has against it. */
class Server {
  /** All that ever happened, undone or not. */
  changes = [];
  revision = 1;
  #steps = [];
  #answers = new Map();

  get seen() {
    return { revision: this.revision, last_step: this.#steps.at(-1) ?? "s0" };
  }

  undo() {
    if (!this.#steps.pop()) return;
    this.revision++;
    this.changes.push({ line: "undo" });
  }

  take(body, phone) {
    const line = body.line ?? body.choice.line;
    const first = (more) => ({ status: 200, body: { ...NOTHING, ...more } });
    if (this.#answers.has(body.request)) return this.#answers.get(body.request);
    if (!sameSeen(body, this.seen)) return { status: 409, body: { ...this.seen, steps: [], shown: this.changes.length } };
    if (line.startsWith("refused")) return { status: 422, body: { message: "No." } };
    if (line.startsWith("owing") && body.known?.length === 0) return first({ owed: [{ text: "Damage", offers: [] }] });
    if (line.startsWith("illegal") && !body.despite.length) return first({ findings: [{ rule: "move" }] });
    if (line.startsWith("asking") && !body.answers.length) return first({ script: { answers: [["a", "A"]], next: {} } });
    this.#steps.push(`s${this.changes.push({ line, phone })}`);
    this.#answers.set(body.request, { status: 201, body: { revision: this.revision, id: this.#steps.at(-1) } });
    return this.#answers.get(body.request);
  }
}

/** A player with a page, and what they expect of it. */
class Phone {
  /** The lines that must end in the log, in this order. */
  meant = [];
  /** Lines that were dropped after they were sent, and so may have been stored. */
  risked = new Set();
  /** By line, how many of the game's changes its player had before their eyes. */
  sight = new Map();
  #sent = new Set();
  #storage = "[]";
  #lines = 0;
  #shown = 0;
  #flight;
  #isPollLost = false;

  constructor(name, server) {
    Object.assign(this, { name, server });
    this.reload();
  }

  reload() {
    const page = {};
    const phone = this;
    const memory = {
      get value() {
        return phone.page === page ? JSON.parse(phone.#storage) : [];
      },
      set value(steps) {
        phone.#storage = JSON.stringify(steps);
      },
    };
    const post = (body) =>
      new Promise((resolve, reject) => {
        this.#flight = { body, resolve, reject };
      });
    const stored = async (step, seen) => {
      if (!this.#isPollLost) this.poll();
      if (sameSeen(this.seen, step.seen)) this.seen = seen;
    };
    this.#flight = null;
    Object.assign(this, { page, outbox: new Outbox(memory, post, { changed() {}, stored }) });
    this.poll();
    this.outbox.changed();
  }

  poll() {
    this.seen = this.server.seen;
    this.#shown = this.server.changes.length;
  }

  tap(kind) {
    const step = this.#step(kind);
    this.meant.push(step.line);
    this.outbox.add(step);
  }

  dropLatest() {
    if (this.outbox.steps.length) this.#drop(this.outbox.steps.at(-1));
  }

  /** The network does what it will with the request that is on its way. */
  carry(fate) {
    const flight = this.#flight;
    if (!flight) return;
    this.#flight = null;
    this.#isPollLost = fate === "poll lost";
    this.#sent.add(flight.body.request);
    const answer = fate === "request lost" ? null : this.server.take(flight.body, this.name);
    if (answer && fate !== "answer lost") flight.resolve(answer);
    else flight.reject(new Error(fate));
  }

  /** Answer the sheet as a player might, who either `persists` or gives in. */
  attend(persists) {
    const { outbox } = this;
    const step = outbox.steps.find(needsPlayer);
    if (!step) return;
    if (step.owed) return persists ? outbox.precede(step, this.#inPlace(step, 0)) : outbox.passOver(step.owed);
    if (!persists) return this.#drop(step);
    if (step.refusal) return outbox.replace(step, this.#inPlace(step, 1));
    if (!step.conflict) return outbox.update(isWarned(step) ? heeded(step) : answered(step, "a"));
    for (const { line } of outbox.steps) this.sight.set(line, Math.max(this.sight.get(line), step.conflict.shown));
    outbox.insist(step);
  }

  #step(kind) {
    const line = `${kind} ${this.name} ${++this.#lines}`;
    this.sight.set(line, this.#shown);
    return newStep({ line, forecast: kind === "asking" }, { seen: this.seen, known: this.outbox.steps.length ? [] : null });
  }

  #inPlace(step, replaced) {
    const other = this.#step("plain");
    this.meant.splice(this.meant.indexOf(step.line), replaced, other.line);
    this.sight.set(other.line, this.sight.get(step.line));
    return other;
  }

  #drop(step) {
    const mayBeStored = !needsPlayer(step) && (this.#sent.has(step.request) || this.#flight?.body.request === step.request);
    if (mayBeStored) this.risked.add(step.line);
    this.meant.splice(this.meant.indexOf(step.line), 1);
    this.outbox.drop(step);
  }
}

const doing = (name, weight, ...values) => ({ weight, arbitrary: fc.tuple(fc.constant(name), fc.nat(1), fc.constantFrom(...(values.length ? values : [null]))) });
const happenings = fc.array(
  fc.oneof(
    doing("tap", 6, "plain", "plain", "refused", "illegal", "asking", "owing"),
    doing("carry", 9, "arrives", "arrives", "request lost", "answer lost", "poll lost"),
    doing("attend", 5, true, true, false),
    doing("wait", 4),
    doing("poll", 2),
    doing("reload", 1),
    doing("dropLatest", 1),
    doing("undo", 1),
  ),
  { maxLength: 70, size: "max" },
);

/** Plays it out, then mends the network and answers every sheet until nothing waits. */
async function playOut(events, count) {
  const server = new Server();
  const phones = ["A", "B"].slice(0, count).map((name) => new Phone(name, server));
  const happen = async ([what, who, how]) => {
    if (what === "wait") mock.timers.tick(2000);
    else if (what === "undo") server.undo();
    else phones[who % count][what](how);
    await settled();
  };
  for (const event of events) await happen(event);
  for (let round = 0; phones.some((phone) => phone.outbox.steps.length); round++) {
    assert.ok(round < 1000, "the queue is stuck");
    await happen(["wait"]);
    await happen(["carry", round, "arrives"]);
    await happen(["attend", round, !phones[round % count].outbox.steps[0]?.owed]);
  }
  return { server, phones };
}

mock.timers.enable({ apis: ["setTimeout"] });

test("what was tapped is stored once, in order, and never past a change that its player has not seen", async () => {
  const property = fc.asyncProperty(happenings, async (events) => {
    const { server, phones } = await playOut(events, 2);
    for (const { name, meant, risked, sight } of phones) {
      const own = server.changes.filter(({ phone }) => phone === name).map(({ line }) => line);
      assert.deepEqual(own.filter((line) => !risked.has(line)), meant);
      assert.equal(new Set(own).size, own.length);
      for (const line of own) {
        const unseen = server.changes.slice(sight.get(line), server.changes.findIndex((change) => change.line === line));
        assert.deepEqual(unseen.filter(({ phone }) => phone !== name), [], line);
      }
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 400, includeErrorInReport: true });
});

test("a phone that is alone is never told that somebody else was quicker", async (context) => {
  const insist = context.mock.method(Outbox.prototype, "insist");
  const alone = happenings.map((events) => events.filter(([what]) => what !== "undo"));
  const property = fc.asyncProperty(alone, async (events) => {
    insist.mock.resetCalls();
    const { phones } = await playOut(events, 1);
    // A step that was dropped too late is news to those tapped after it.
    if (!phones[0].risked.size) assert.equal(insist.mock.callCount(), 0);
  });
  await fc.assert(property, { seed: 17, numRuns: 300, includeErrorInReport: true });
});
