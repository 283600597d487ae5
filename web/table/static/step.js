// A step on its way to the log. It is plain data, so that it can wait on the phone, and is never changed in place.

/** `crypto.randomUUID` does not exist on plain http. */
export function requestId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * `offer` is a choice as the server gives it, a filled pattern, or `{line}` for a typed one.
 * `known` is for a step tapped behind others that wait: the duties that its player could see.
 */
export function newStep(offer, { seen, dice = "physical", card = null, aimedAt = null, known = null }) {
  const { line, actor, target, script = null } = offer;
  const asks = Boolean(script || offer.forecast) || dice === "server";
  const step = {
    request: requestId(),
    seen,
    label: offer.label ?? line,
    actor,
    target,
    line,
    choice: asks ? { line, actor, target } : null,
    dice,
    aimedAt,
    known,
    // The script starts after the first `base` answers. `faces` is the roll that is being entered.
    script: dice === "server" ? null : script,
    base: 0,
    answers: [],
    faces: [],
    // Answers that were given already, and that come after a question that the forecast missed.
    later: [],
    rolls: [],
    findings: offer.findings ?? [],
    despite: [],
  };
  return withCard(step, card);
}

function withCard(step, card) {
  return { ...step, card, findings: step.findings.filter(({ rule }) => !card?.waives.includes(rule)) };
}

/** A card for a step that is under way. One that the record defines may change the dice, so the server asks anew. */
export function playedOn(step, card) {
  return card.says ? { ...step, card, findings: [], script: null, base: step.answers.length, faces: [] } : withCard(step, card);
}

export const isWarned = (step) => step.findings.some(({ rule }) => !step.despite.includes(rule));

export const heeded = (step) => ({ ...step, despite: [...step.despite, ...step.findings.map(({ rule }) => rule)] });

/** The next question, as far as the phone can tell. */
export function questionOf(step) {
  return step.answers.slice(step.base).reduce((asked, answer) => asked?.next[keyOf(asked, answer)] ?? asked?.next["*"], step.script);
}

function keyOf({ needed }, answer) {
  if (!Array.isArray(answer)) return answer;
  const known = answer.filter((face) => face !== null);
  return `${known.filter((face) => needed !== null && face >= needed).length}/${answer.length - known.length}`;
}

/** Whether the phone knows what its first roll needed, and every face of it. */
export const isDecided = ({ script, answers: [faces] }) => typeof script?.needed === "number" && Array.isArray(faces) && !faces.includes(null);

/** Whether its first roll is known to have failed. */
export function hasMissed({ script, base, answers: [faces] }) {
  return base === 0 && Array.isArray(faces) && typeof script?.needed === "number" && keyOf(script, faces) === "0/0";
}

export const needsPlayer = (step) => Boolean(step.conflict || step.refusal || step.owed || isWarned(step) || questionOf(step));

export const answered = (step, answer) => withAim({ ...step, answers: [...step.answers, answer], faces: [] });

/** The piece that was tapped as the target answers the first question that offers him, such as who is hit. */
function withAim(step) {
  const offered = questionOf(step)?.answers?.some(([answer]) => answer === step.aimedAt);
  return offered ? answered({ ...step, aimedAt: null, aimSpent: step.aimedAt }, step.aimedAt) : step;
}

export function withFaces(step, more) {
  const faces = [...step.faces, ...more];
  return faces.length < questionOf(step).count ? { ...step, faces } : answered(step, faces);
}

/** Without its last die or answer. */
export function rubbedOut(step) {
  if (step.faces.length) return { ...step, faces: step.faces.slice(0, -1) };
  const answers = step.answers.slice(0, -1);
  const last = step.answers.at(-1);
  const faces = Array.isArray(last) ? last.slice(0, -1) : [];
  // Before the start of the script, the server must ask again.
  return answers.length < step.base ? { ...step, answers, faces, later: [], script: null, base: answers.length } : { ...step, answers, faces };
}

/** A logged step as it was before its last die, to be logged anew. */
export function reopened(step, seen) {
  const answers = step.answers.slice(0, step.answers.findLastIndex(Array.isArray) + 1);
  return rubbedOut({ ...step, request: requestId(), seen, answers, aimedAt: step.aimedAt ?? step.aimSpent ?? null });
}

export const rolledByServer = (step) => ({ ...step, dice: "server", script: null, base: step.answers.length, faces: [], later: [] });

export function bodyOf({ request, seen, choice, line, answers, later = [], dice, aimedAt, card, despite, known }) {
  const what = choice ? { choice, answers: [...answers, ...later], dice, aim: aimedAt ?? "", ahead: true } : { line };
  return { request, ...seen, ...what, card: card && { title: card.title, waives: card.waives }, despite, known };
}

/** The step after the server has answered with anything but "logged". */
export function heldBack(step, { status, body }) {
  if (status !== 200) return body.steps ? { ...step, conflict: body } : { ...step, refusal: body.message };
  const { owed, script, answers, later, findings, rolls } = body;
  if (owed.length) return { ...step, owed };
  if (!script) return { ...step, rolls, findings };
  return withAim({ ...step, rolls, script, answers, later, base: answers.length, faces: begun(step, body) });
}

/** The faces of a roll that turned out to need more dice, so that only the rest is asked for. */
function begun(step, { script, answers, later }) {
  const rollsIn = (...lists) => lists.flat().filter(Array.isArray);
  const given = rollsIn(step.answers, step.later ?? []);
  const faces = given.length > rollsIn(answers, later ?? []).length ? given[rollsIn(answers).length] : [];
  return faces.length < script.count ? faces : [];
}

export const sameSeen = (one, other) => one.revision === other.revision && one.last_step === other.last_step;

const rollsOf = (step) => [...step.answers, ...(step.later ?? [])].filter(Array.isArray).map((faces) => faces.map((face) => face ?? "?").join(" "));

/** The line as far as the player gave it, to be mended by hand. */
export const typedForm = (step) => [step.line, ...rollsOf(step)].join(" roll ");

/** The step in a few words, with the dice that the player has given. */
export function summaryOf(step) {
  const who = step.actor && !step.label.includes(step.actor) ? `${step.actor}: ` : "";
  const aim = step.choice && step.aimedAt && !step.line.includes(step.aimedAt) && `aimed at ${step.aimedAt}`;
  return [who + step.label, aim, ...rollsOf(step), step.card?.title].filter(Boolean).join(" · ");
}
