// The sheet for the rarer actions.
import { button, h, icon } from "./dom.js";
import { isInMenu, logging } from "./home.js";
import { offerButton, picker, section } from "./offers.js";

export function moreView(table) {
  const { choices, owed } = table.outlook;
  const source = (dice, label) => h("button", { type: "button", "aria-pressed": String(dice === table.dice.value), onclick: () => table.useDice(dice) }, label);
  const choose = (quick) => (quick === table.state.quick ? table.open("") : table.begin(logging(quick)));
  const log = (quick, label) => h("button", { type: "button", "aria-pressed": String(quick === table.state.quick), onclick: () => choose(quick) }, label);
  const others = (table.attempts ?? []).filter(({ line }) => !choices.some((choice) => choice.line === line));
  return {
    content: [
      h("h2.visually-hidden", { tabindex: -1 }, "More"),
      h("div.pair", { role: "group", "aria-label": "Who rolls" }, source("physical", "Our own dice"), source("server", "The server’s dice")),
      table.state.begun && h("div.pair", { role: "group", "aria-label": "What is logged" }, log(false, "Log everything"), log(true, "Quick logging")),
      table.state.begun && h("p.hint", {}, table.state.quickHint),
      h("div.pair", {},
        button("", () => table.open("note"), icon("speech"), "Add a note"),
        button("", () => table.typeLine(["set"]), icon("edit"), "Set something")),
      picker("Any piece", table.state.pieces, (name) => table.select(name)),
      picker("Any place", table.board.places, (name) => table.select("", name)),
      choices.filter((choice) => isInMenu(table, choice)).map((choice) => offerButton(table, choice, "")),
      section(table, owed.length ? "Go on without what is owed" : "Also possible", others),
    ],
  };
}
