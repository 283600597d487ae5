// The sheet while a step needs its player: a warning, dice, a question, a refusal, or somebody else's step.
import { button, citation, die, h, heading, icon, verdictBadge, verdictOf } from "./dom.js";
import { answered, heeded, isWarned, questionOf, rolledByServer, rubbedOut, withCard, withFaces } from "./step.js";

export function askingView(table, step) {
  if (step.conflict) return { name: "conflict", content: conflictView(table, step) };
  if (step.refusal) return { name: "refusal", content: refusalView(table, step) };
  if (isWarned(step)) return { name: "warning", content: warningView(table, step) };
  const question = questionOf(step);
  return question.answers
    ? { name: "pick", content: pickView(table, step, question) }
    : { name: "pad", content: padView(table, step, question) };
}

const rollsOf = (step) => step.answers.filter(Array.isArray).map((faces) => faces.map((face) => face ?? "?").join(" "));

/** The step in a few words, with the dice that the player has given. */
export function summaryOf(step) {
  const who = step.actor && !step.label.includes(step.actor) ? `${step.actor}: ` : "";
  const aim = step.choice && step.aimedAt && !step.line.includes(step.aimedAt) && `aimed at ${step.aimedAt}`;
  return [who + step.label, aim, ...rollsOf(step), step.card?.title].filter(Boolean).join(" · ");
}

const subject = (step) => h("small", {}, summaryOf(step));

const facesOf = (sides) => Array.from({ length: sides }, (_, index) => (sides === 10 ? index : index + 1));

function serverRolls(step) {
  return step.rolls.map(({ faces, sides, needed, purpose }) =>
    h("div.roll", {}, h("span.faces", {}, faces.map((face) => die(face, sides, needed))), h("span.roll-words", {}, purpose, h("small", {}, "rolled by the server"))),
  );
}

function warningView(table, step) {
  const { outbox } = table;
  const findings = step.findings.map((finding) =>
    h(`li.${verdictOf([finding])}`, {}, icon(verdictOf([finding])), h("p", {}, finding.message, " ", citation(finding))),
  );
  const helps = (card) => step.findings.some(({ rule }) => card.waives.includes(rule));
  return [
    heading(verdictOf(step.findings) === "illegal" ? "This breaks a rule" : "This may break a rule", subject(step)),
    serverRolls(step),
    h("ul.findings", {}, findings),
    h("div.offers", {},
      table.state.cards.filter(helps).map((card) => button(".offer", () => outbox.update(withCard(step, card)), icon("card"), h("span", {}, `Play “${card.title}”`))),
      h("div.pair", {},
        button("", () => table.describeCard(step), icon("card"), "A card allows it"),
        button(".primary", () => outbox.update(heeded(step)), "Log it anyway"))),
  ];
}

function padView(table, step, { prompt, sides, count, needed }) {
  const { outbox } = table;
  const enter = (...faces) => outbox.update(withFaces(step, faces));
  const left = count - step.faces.length;
  const key = (name, label, onclick, ...children) => h("button", { type: "button", "data-press": name, "aria-label": label, onclick }, children);
  const untouched = !step.faces.length && !step.answers.some(Array.isArray);
  return [
    heading(prompt, subject(step)),
    h("div.tray", {},
      h("span.faces", { role: "group", "aria-label": `${step.faces.length} of ${count} dice entered` },
        step.faces.map((face) => die(face, sides, needed)),
        Array.from({ length: left }, () => h("span.blank"))),
      h("span.muted.small", {}, `${count} D${sides}`, needed !== null && ` · ${needed}+`),
      rubOut(table, step)),
    h(`div.pad.d${sides}`, {}, facesOf(sides).map((face) => key(face, String(face), () => enter(face), die(face, sides, needed)))),
    h("div.pair", {},
      key("?", null, () => enter(null), "Don’t remember"),
      left > 1 && button("", () => enter(...Array(left).fill(null)), "Forgot all"),
      untouched && table.connected && button("", () => outbox.update(rolledByServer(step)), "Server rolls")),
  ];
}

function rubOut(table, step) {
  const onclick = () => table.outbox.update(rubbedOut(step));
  const said = step.faces.length + step.answers.length > 0;
  return said && h("button.rub-out", { type: "button", "data-press": "Backspace", onclick }, icon("undo"), "Rub out");
}

function pickView(table, step, { prompt, answers }) {
  const buttons = answers.map(([answer, label]) =>
    h("button", { type: "button", "data-answer": answer, onclick: () => table.outbox.update(answered(step, answer)) }, label),
  );
  return [heading(prompt, subject(step)), serverRolls(step), h("div.chips.answers", {}, buttons), h("div.chips", {}, rubOut(table, step))];
}

function conflictView(table, step) {
  const { steps, revision } = step.conflict;
  return [
    heading("Somebody else was quicker", h("small", {}, "Your step is not logged, and nothing was overwritten.")),
    revision !== step.seen.revision && h("p", {}, "A step was undone or corrected meanwhile."),
    steps.length > 0 && h("ul.rows.newer", { "aria-label": "Logged meanwhile" },
      steps.map((each) => h("li.account-line", {}, h("code", {}, `${each.step}. ${each.text}`), verdictBadge(each.verdict)))),
    h("p.notice", {}, "Yours: ", h("b", {}, summaryOf(step))),
    h("div.pair", {},
      button("", () => table.outbox.drop(step), "Drop mine"),
      button(".primary", () => table.outbox.insist(step), "Log mine too")),
  ];
}

function refusalView(table, step) {
  const edit = () => {
    table.card = step.card;
    table.typeLine([], [step.line, ...rollsOf(step)].join(" roll "));
    table.outbox.drop(step);
  };
  return [
    heading("This step is not logged", subject(step)),
    h("p.notice.error", {}, step.refusal),
    h("div.pair", {},
      button("", () => table.outbox.update({ ...step, refusal: null }), "Try again"),
      button(".primary", edit, "Edit the line")),
  ];
}
