// A step on its way to the log. It is plain data, so that it can wait on the phone, and is never changed in place.
import { requestId } from "./api.js";

/** `offer` is a choice as the server gives it, or `{line}` for a typed one. */
export function newStep(offer, { seen, dice, card, aimedAt }) {
  const { line, actor, target, script = null } = offer;
  const asks = Boolean(script) || dice === "server";
  const step = {
    request: requestId(),
    seen,
    label: offer.label ?? line,
    actor,
    line,
    choice: asks ? { line, actor, target } : null,
    dice,
    aimedAt,
    // The script starts after the first `base` answers. `faces` is the roll that is being entered.
    script: dice === "server" ? null : script,
    base: 0,
    answers: [],
    faces: [],
    rolls: [],
    findings: offer.findings ?? [],
    despite: [],
  };
  return withCard(step, card);
}

export function withCard(step, card) {
  return { ...step, card, findings: step.findings.filter(({ rule }) => !card?.waives.includes(rule)) };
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

export const needsPlayer = (step) => Boolean(step.conflict || step.refusal || isWarned(step) || questionOf(step));

export const answered = (step, answer) => withAim({ ...step, answers: [...step.answers, answer], faces: [] });

/** The piece that was tapped as the target answers the first question that offers him, such as who is hit. */
function withAim(step) {
  const offered = questionOf(step)?.answers?.some(([answer]) => answer === step.aimedAt);
  return offered ? answered({ ...step, aimedAt: null }, step.aimedAt) : step;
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
  return answers.length < step.base ? { ...step, answers, faces, script: null, base: answers.length } : { ...step, answers, faces };
}

/** A logged step as it was before its last die, to be logged anew. */
export function reopened(step, seen) {
  const answers = step.answers.slice(0, step.answers.findLastIndex(Array.isArray) + 1);
  return rubbedOut({ ...step, request: requestId(), seen, answers });
}

export const rolledByServer = (step) => ({ ...step, dice: "server", script: null, base: step.answers.length, faces: [] });

export function bodyOf({ request, seen, choice, line, answers, dice, card, despite }) {
  return { request, ...seen, ...(choice ? { choice, answers, dice } : { line }), card, despite };
}

/** The step after the server has answered with anything but "logged". */
export function heldBack(step, { status, body }) {
  const { script, findings, rolls } = body;
  if (status === 200) return script ? withAim({ ...step, rolls, script, base: step.answers.length }) : { ...step, rolls, findings };
  if (body.steps) return { ...step, conflict: body };
  return { ...step, refusal: body.message };
}

export const sameSeen = (one, other) => one.revision === other.revision && one.last_step === other.last_step;
