// The buttons that the sheet's views share.
import { button, citation, h, icon, verdictOf } from "./dom.js";

export const unique = (items) => [...new Set(items)].filter(Boolean);

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

export function section(table, title, offers) {
  return offers.length > 0 && [h("h3.eyebrow", {}, title), offerList(table, offers)];
}

export function offerList(table, offers) {
  return offers.length > 0 && h("div.offers", {}, offers.map((offer) => offerButton(table, offer)));
}

export function offerButton(table, offer, classes = ".offer") {
  const { label, cost, odds, findings = [] } = offer;
  const verdict = findings.length > 0 && verdictOf(findings);
  const isUnrouted = offer.route?.length > 0 && !offer.script && offer.line.includes(" ? ");
  return h(
    `button${classes}${verdict ? `.${verdict}` : ""}`,
    { type: "button", "data-line": offer.line, onclick: () => table.begin(offer) },
    verdict && icon(verdict),
    h("span", {}, label, verdict ? h("small", {}, findings[0].message) : isUnrouted && h("small", {}, "By a route that is not recorded")),
    cost !== null && h("span.figure", {}, cost ? `costs ${cost}` : "free"),
    odds !== null && h("span.figure.odds", {}, icon("die"), percent(odds)),
  );
}

/** With a word for a label, where the buttons beside it say the rest. */
export function shortButton(table, offer, word) {
  return h("button", { type: "button", "aria-label": offer.label, "data-line": offer.line, onclick: () => table.begin(offer) }, word);
}

/** What is merely likely never shows as certain. */
function percent(odds) {
  const rounded = Math.round(odds * 100);
  return `${odds > 0 && odds < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}

export function dutyViews(table, duties) {
  return [
    groupMoves(table, duties),
    duties.map((duty, index) => h("div.duty", {}, h("p", {}, h("b", {}, duty.text), " ", citation(duty)), dutyButtons(table, duty.offers, index === 0))),
  ];
}

/** Many ways to do a duty stand abreast, so that none is out of sight. */
function dutyButtons(table, offers, urgent) {
  if (offers.length > 4 && unique(offers.map(({ target }) => target)).length === offers.length) {
    return h("div.chips", {}, offers.map((offer) => shortButton(table, offer, offer.target)));
  }
  if (offers.length > 2 && offers.every(({ odds }) => odds === null)) {
    return h("div.chips.markers", {}, offers.map((offer) => offerButton(table, offer, urgent ? ".primary" : "")));
  }
  return h("div.offers", {}, offers.map((offer) => offerButton(table, offer, urgent ? ".offer.primary" : ".offer")));
}

/** Pieces that stand together and are owed the same choice of ways can take one of them at one tap. */
function groupMoves(table, duties) {
  const places = table.board.places;
  const moves = duties.flatMap((duty) => duty.offers).filter((offer) => offer.actor && !offer.script && places.includes(offer.target));
  const groups = grouped(moves, ({ actor, target }) => `from ${table.board.placeOf(actor)} to ${target}`);
  const buttons = groups
    .filter(([, offers]) => unique(offers.map(({ actor }) => actor)).length === offers.length && offers.length > 1)
    .map(([way, offers]) => button(".offer.primary", () => table.begin(...offers), `Move all ${offers.length} ${way}`));
  return buttons.length > 0 && h("div.offers", {}, buttons);
}

export function nameChips(label, names, choose, classes = "") {
  const chips = names.map((name) => h("button", { type: "button", "data-name": name, onclick: () => choose(name) }, name));
  return names.length > 0 && h(`div.chips${classes}`, { role: "group", "aria-label": label }, chips);
}

/** A list with its own button, as arrow keys change a list's value at every press. */
export function picker(label, names, choose) {
  const list = h("select", { "aria-label": label }, h("option", { value: "" }, `${label}…`), names.map((name) => h("option", { value: name }, name)));
  return h("div.picker", {}, list, button("", () => list.value && choose(list.value), "Choose"));
}

/** The cards that this piece may play, or with "" those that are nobody's own. */
export function cardChips(table, actor) {
  const held = table.hand.card;
  const chips = table.state.cards
    .filter(({ owner }) => !owner || owner === actor)
    .map((card) => {
      const played = card.title === held?.title;
      return h("button", { type: "button", "aria-pressed": String(played), title: card.says, onclick: () => table.holdCard(played ? null : card) }, icon("card"), card.title);
    });
  return chips.length > 0 && h("div.chips.scrolling", { role: "group", "aria-label": "Play a card with this step" }, chips);
}
