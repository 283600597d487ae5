// The sheet for what is not play: undoing, the rarer actions, and the steps that wait for the network.
import { summaryOf } from "./asking.js";
import { FINISH, offerButton, picker, section } from "./choosing.js";
import { button, h, heading, icon } from "./dom.js";

export function undoView(table) {
  const { state, outbox } = table;
  const waiting = outbox.steps.at(-1);
  if (waiting) {
    const drop = () => {
      outbox.drop(waiting);
      table.goHome();
    };
    return [
      heading("Drop the step that is waiting?", h("small", {}, summaryOf(waiting))),
      h("p.muted", {}, "If it has reached the server after all, it will show in the log, where you can undo it."),
      button(".primary.offer", drop, "Drop it"),
    ];
  }
  if (state.barToUndo) return [heading("This cannot be undone"), h("p", {}, state.barToUndo)];
  return [
    heading("Undo the latest step?"),
    h("p", {}, h("code", {}, state.latest)),
    h("p.muted", {}, "The replay will show that it was undone, and by whom."),
    h("div.pair", {},
      table.slip && button("", () => table.mendDice(), icon("die"), "Mend its dice"),
      button(".primary", () => table.undo(), icon("undo"), "Undo it")),
  ];
}

export function moreView(table) {
  const source = (dice, label) => h("button", { type: "button", "aria-pressed": String(dice === table.dice.value), onclick: () => table.useDice(dice) }, label);
  const pastDuties = (table.attempts ?? []).filter(({ line }) => !table.state.choices.some((choice) => choice.line === line));
  return [
    h("h2.visually-hidden", { tabindex: -1 }, "More"),
    h("div.pair", { role: "group", "aria-label": "Who rolls" }, source("physical", "Our own dice"), source("server", "The server’s dice")),
    h("div.pair", {},
      button("", () => table.open("note"), icon("speech"), "Add a note"),
      button("", () => table.typeLine(["set"]), icon("edit"), "Set something")),
    picker("Any piece", table.state.pieces, (name) => table.select(name)),
    picker("Any place", table.board.places, (name) => table.select("", name)),
    table.choices.filter(({ line }) => line === FINISH).map((choice) => offerButton(table, choice, "")),
    table.owed.length > 0 && section(table, "Go on without what is owed", pastDuties),
  ];
}

export function waitingList(steps) {
  const count = steps.length === 1 ? "1 step waits" : `${steps.length} steps wait`;
  return h("div.notice.warning", {}, h("b", {}, `${count} on this phone for the network`), h("ol", {}, steps.map((step) => h("li", {}, summaryOf(step)))));
}
