// The sheet while a step is being chosen: what is owed, then a piece's actions, then those on one target.
import { button, citation, h, heading, icon, verdictOf } from "./dom.js";

// Any more places than this are offered by name alone.
const SPELLED_OUT = 8;

/** It is kept in the menu, away from a stray thumb. */
export const FINISH = "finish";

const unique = (items) => [...new Set(items)].filter(Boolean);

/** Each view gives its content, and the names to light on the board. */
export function choosingView(table) {
  if (table.target) return targetView(table);
  return table.actor ? pieceView(table) : homeView(table);
}

function homeView(table) {
  const { choices, owed } = table;
  const byLine = new Map(choices.map((choice) => [choice.line, choice]));
  const duties = owed.map((duty) => ({ ...duty, choices: duty.choices.map((line) => byLine.get(line)).filter(Boolean) }));
  const due = duties.flatMap((duty) => duty.choices);
  const general = choices.filter((choice) => !choice.actor && !due.includes(choice) && choice.line !== FINISH);
  const markers = general.map((choice) => offerButton(table, choice, general.length === 1 && !due.length ? ".primary" : ""));
  const actors = unique(choices.map((choice) => choice.actor));
  return {
    lit: unique(due.map((choice) => choice.actor || choice.target)),
    content: [
      h("h2.visually-hidden", { tabindex: -1 }, "What next?"),
      table.state.rolled.map((offer) => button(".primary.offer", () => table.begin(offer, "server"), `Go on with the server’s roll: ${offer.label}`)),
      duties.map((duty, index) => dutyView(table, duty, index === 0)),
      cardChips(table),
      nameChips("Pieces", actors, (name) => table.select(name), ".scrolling"),
      markers.length > 0 && h("div.chips.markers", { role: "group", "aria-label": "The turn" }, markers),
    ],
  };
}

function dutyView(table, duty, urgent) {
  return h("div.duty", {}, h("p", {}, h("b", {}, duty.text), " ", citation(duty)), dutyButtons(table, duty.choices, urgent));
}

/** Many ways to do a duty stand abreast, so that none is out of sight. */
function dutyButtons(table, choices, urgent) {
  if (choices.length > 4 && unique(choices.map(({ target }) => target)).length === choices.length) {
    const byPlace = (choice) => h("button", { type: "button", "aria-label": choice.label, "data-line": choice.line, onclick: () => table.begin(choice) }, choice.target);
    return h("div.chips", {}, choices.map(byPlace));
  }
  if (choices.length > 2 && choices.every(({ odds }) => odds === null)) {
    return h("div.chips.markers", {}, choices.map((choice) => offerButton(table, choice, urgent ? ".primary" : "")));
  }
  return h("div.offers", {}, choices.map((choice) => offerButton(table, choice, urgent ? ".offer.primary" : ".offer")));
}

function pieceView(table) {
  const { actor, board } = table;
  const own = table.choices.filter((choice) => choice.actor === actor);
  const places = board.places;
  const toPlaces = own.filter((choice) => places.includes(choice.target));
  const byName = toPlaces.length > SPELLED_OUT ? toPlaces : [];
  const targets = [...table.state.pieces.filter((name) => name !== actor), ...places];
  const { sound, flagged } = attemptsBeside(table, own);
  const hint = own.length ? "Tap a target, or an action" : "No legal action now. Tap a target to try one anyway";
  const aim = (name) => table.select(actor, name);
  return {
    lit: unique(own.map(({ target }) => target)),
    content: [
      heading(actor, h("small", {}, [...board.notesOn(actor), hint].join(" · "))),
      cardChips(table),
      offerList(table, own.filter((choice) => !byName.includes(choice))),
      nameChips("Targets", unique(byName.map(({ target }) => target)), aim),
      picker("Any target", targets, aim),
      h("div.chips", {}, button("", () => table.typeLine(["set", actor]), icon("edit"), `Set how ${actor} stands`)),
      section(table, "Also possible", sound),
      section(table, "Against the rules", flagged),
    ],
  };
}

function targetView(table) {
  const { actor, target, board } = table;
  const isPiece = table.state.pieces.includes(target);
  const near = isPiece ? [board.placeOf(target)] : board.piecesAt(target).filter((name) => name !== actor);
  const legal = [target, ...near].flatMap((name) => table.choices.filter((choice) => choice.actor === actor && choice.target === name));
  const { sound, flagged } = attemptsBeside(table, legal);
  const nothing = table.attempts && !legal.length && !sound.length;
  return {
    lit: [],
    content: [
      heading(actor ? `${actor} → ${target}` : target),
      cardChips(table),
      offerList(table, legal),
      legal.length ? section(table, "Also possible", sound) : offerList(table, sound),
      !actor && nameChips("Pieces here", near, (name) => table.select(name)),
      nothing && actor && h("p.muted", {}, table.connected ? "No legal action goes there." : "More choices need the network, but a line that you write can wait for it."),
      section(table, "Against the rules", flagged),
      actor && h("div.chips", {},
        isPiece && button("", () => table.select(target), `Act with ${target} instead`),
        nothing && button("", () => table.typeLine([actor]), "Write the line")),
    ],
  };
}

function attemptsBeside(table, legal) {
  const others = (table.attempts ?? []).filter(({ line }) => !legal.some((choice) => choice.line === line));
  return { sound: others.filter((each) => !each.findings.length), flagged: others.filter((each) => each.findings.length) };
}

export function section(table, title, offers) {
  return offers.length > 0 && [h("h3.eyebrow", {}, title), offerList(table, offers)];
}

function offerList(table, offers) {
  return offers.length > 0 && h("div.offers", {}, offers.map((offer) => offerButton(table, offer)));
}

export function offerButton(table, offer, classes = ".offer") {
  const { label, cost, odds, findings = [] } = offer;
  const verdict = findings.length > 0 && verdictOf(findings);
  return h(
    `button${classes}${verdict ? `.${verdict}` : ""}`,
    { type: "button", "data-line": offer.line, onclick: () => table.begin(offer) },
    verdict && icon(verdict),
    h("span", {}, label, verdict && h("small", {}, findings[0].message)),
    cost !== null && h("span.figure", {}, cost ? `${cost} ${cost === 1 ? "action" : "actions"}` : "free"),
    odds !== null && h("span.figure.odds", {}, icon("die"), percent(odds)),
  );
}

/** What is merely likely never shows as certain. */
function percent(odds) {
  const rounded = Math.round(odds * 100);
  return `${odds > 0 && odds < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}

function nameChips(label, names, choose, classes = "") {
  const chips = names.map((name) => h("button", { type: "button", "data-name": name, onclick: () => choose(name) }, name));
  return names.length > 0 && h(`div.chips${classes}`, { role: "group", "aria-label": label }, chips);
}

/** A list with its own button, as arrow keys change a list's value at every press. */
export function picker(label, names, choose) {
  const list = h("select", { "aria-label": label }, h("option", { value: "" }, `${label}…`), names.map((name) => h("option", { value: name }, name)));
  return h("div.picker", {}, list, button("", () => list.value && choose(list.value), "Choose"));
}

function cardChips(table) {
  const { card, state } = table;
  const cards = card && !state.cards.some(({ title }) => title === card.title) ? [card, ...state.cards] : state.cards;
  const chips = cards.map((each) => {
    const played = each.title === card?.title;
    return h("button", { type: "button", "aria-pressed": String(played), onclick: () => table.holdCard(played ? null : each) }, icon("card"), each.title);
  });
  return cards.length > 0 && h("div.chips.scrolling", { role: "group", "aria-label": "Play a card with this step" }, chips);
}
