// The sheet while a step needs its player: a warning, dice, a question, a duty, a refusal, or somebody else's step.
import { button, citation, die, h, heading, icon, verdictBadge, verdictOf } from "./dom.js";
import { dutyViews, unique } from "./offers.js";
import { answered, heeded, isWarned, playedOn, questionOf, rolledByServer, rubbedOut, summaryOf, typedForm, withFaces } from "./step.js";

/** @returns {import("./sheet.js").View} */
export function askingView(table, step) {
  if (step.conflict) return { name: "conflict", content: conflictView(table, step) };
  if (step.refusal) return { name: "refusal", content: refusalView(table, step) };
  if (step.owed) return { name: "owed", ...owedView(table, step) };
  if (isWarned(step)) return { name: "warning", content: warningView(table, step) };
  const question = questionOf(step);
  return question.answers ? { name: "pick", ...pickView(table, step, question) } : { name: "pad", content: padView(table, step, question) };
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
  const helps = (card) => card.says ? card.title !== step.card?.title && [step.actor, ""].includes(card.owner) : step.findings.some(({ rule }) => card.waives.includes(rule));
  return [
    heading(verdictOf(step.findings) === "illegal" ? "This breaks a rule" : "This may break a rule", subject(step)),
    serverRolls(step),
    h("ul.findings", {}, findings),
    h("div.offers", {},
      table.state.cards.filter(helps).map((card) => button(".offer", () => outbox.update(playedOn(step, card)), icon("card"), h("span", {}, `Play “${card.title}”`, card.says && h("small", {}, card.says)))),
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

/** Answers that each name places, all ending at the step's target, are routes: they are drawn, each in its colour. */
function pickView(table, step, { prompt, answers }) {
  const places = table.board.places;
  const ways = answers.map(([answer]) => answer.split(" "));
  const routes = ways.every((way) => way.at(-1) === step.target && way.every((name) => places.includes(name))) ? ways : [];
  const buttons = answers.map(([answer, label], index) =>
    h(routes.length ? `button.route.route-${index}` : "button", { type: "button", "data-answer": answer, onclick: () => table.outbox.update(answered(step, answer)) }, label),
  );
  const byHand = () => {
    table.chooseAgain(step);
    table.typeLine([step.actor, "move"]);
  };
  return {
    routes,
    lit: answers.map(([answer]) => answer),
    content: [
      heading(prompt, subject(step)),
      serverRolls(step),
      h("div.chips.answers", {}, buttons),
      h("div.chips", {}, routes.length > 0 && button("", byHand, "Another way"), rubOut(table, step)),
    ],
  };
}

function owedView(table, step) {
  return {
    selected: [],
    lit: unique(step.owed.flatMap((duty) => duty.offers).map((offer) => offer.actor || offer.target)),
    content: [
      heading("This comes first", h("small", {}, `Before ${summaryOf(step)}`)),
      dutyViews(table, step.owed),
      h("div.pair", {}, button("", () => table.outbox.passOver(step.owed), "Go on without it")),
    ],
  };
}

/** What others did since `seen`, from the server's refusal. */
export function conflictList({ steps, revision }, seen, outcome) {
  return [
    heading("Somebody else was quicker", h("small", {}, outcome)),
    revision !== seen.revision && h("p", {}, "A step was undone or corrected meanwhile."),
    steps.length > 0 && h("ul.rows.newer", { "aria-label": "Logged meanwhile" },
      steps.map((each) => h("li.account-line", {}, h("code", {}, `${each.step}. ${each.text}`), verdictBadge(each.verdict)))),
  ];
}

function conflictView(table, step) {
  return [
    conflictList(step.conflict, step.seen, "Your step is not logged, and nothing was overwritten."),
    h("p.notice", {}, "Yours: ", h("b", {}, summaryOf(step))),
    h("div.pair", {},
      button("", () => table.cancel(step), "Drop mine"),
      button(".primary", () => table.outbox.insist(step), "Log mine too")),
  ];
}

function refusalView(table, step) {
  const behind = table.outbox.steps.length - 1;
  const edit = () => {
    table.chooseAgain(step);
    table.typeLine([], typedForm(step));
  };
  return [
    heading("This step is not logged", subject(step)),
    h("p.notice.error", {}, step.refusal),
    behind > 0 && h("p.muted", {}, `${behind === 1 ? "1 later step waits" : `${behind} later steps wait`} for it. What you put in its place keeps its turn.`),
    h("div.pair", {},
      button("", () => table.outbox.update({ ...step, refusal: null }), "Try again"),
      step.actor && button("", () => table.chooseAgain(step), "Choose again"),
      button(".primary", edit, "Edit the line")),
  ];
}
