// The sheet between steps: what is owed, the pieces, and the markers that move the turn on.
import { button, h } from "./dom.js";
import { cardChips, dutyViews, grouped, nameChips, offerButton, shortButton, unique } from "./offers.js";

export const logging = (quick) => ({ line: `adopt log = ${quick ? "memory" : "full"}`, label: quick ? "Quick logging" : "Log everything" });

// As many markers with one heading, such as an event's directions, share a row.
const A_ROW = 3;

/** Finishing is kept from a stray thumb. So is a line that leaves play unrecorded, and in a quick log all but the next turn. */
export function isInMenu({ state }, { actor, line, label }) {
  return !actor && !label.includes(": ") && (line === "finish" || line.includes("?") || (state.quick && !line.startsWith("turn")));
}

export function homeView(table) {
  const { choices, owed, aftermath } = table.outlook;
  const due = [...aftermath, ...owed].flatMap((duty) => duty.offers);
  const general = choices.filter(({ actor, line }) => !actor && !due.some((offer) => offer.line === line));
  const rows = grouped(general, ({ label }) => label.split(": ")[0]).filter(([, offers]) => offers.length >= A_ROW);
  const markers = general.filter((choice) => !isInMenu(table, choice) && !rows.some(([, offers]) => offers.includes(choice)));
  const [firstRow, ...otherRows] = rows.map(([name, offers]) => markerRow(table, name, offers));
  return {
    selected: [table.acting],
    lit: unique([...due.map((offer) => offer.actor || offer.target), ...table.choicesOf(table.acting).map(({ actor, target }) => actor && target)]),
    content: [
      h("h2.visually-hidden", { tabindex: -1 }, "What next?"),
      table.state.rolled.map((offer) => button(".primary.offer", () => table.resume(offer), `Go on with the server’s roll: ${offer.label}`)),
      quickStart(table, markers[0]),
      dutyViews(table, aftermath),
      aftermath.length > 0 && button("", () => table.settle(aftermath), "It missed, or go on without"),
      dutyViews(table, owed),
      cardChips(table, table.acting),
      nameChips("Pieces", table.actors, (name) => table.select(name), ".scrolling"),
      otherRows,
    ],
    turn: [firstRow, markers.map((marker) => markerButtons(table, marker, markers.length === 1 && !due.length))],
  };
}

/** How much is logged is a step like any other, so it follows the first turn's marker. */
function quickStart(table, firstTurn) {
  const { state, outlook } = table;
  if (state.begun || state.quick || outlook.isForecast || !firstTurn) return false;
  return button(".offer", () => table.begin(firstTurn, logging(true)), h("span", {}, "Start with quick logging", h("small", {}, state.quickHint)));
}

function markerRow(table, name, offers) {
  const word = ({ label, line }) => (line.includes("?") ? "?" : label.slice(name.length + 2));
  return h("div.chips.marker-row", { role: "group", "aria-label": name }, h("span", {}, name), offers.map((offer) => shortButton(table, offer, word(offer))));
}

/** A marker after which the rules leave nothing to choose can be logged together with what they require. */
function markerButtons(table, marker, isOnly) {
  const sequel = !table.outlook.isForecast && table.state.sequels[marker.line];
  return [
    offerButton(table, marker, isOnly ? ".primary" : ""),
    sequel && h("button.sequel", { type: "button", "data-line": sequel.line, onclick: () => table.begin(marker, sequel) }, sequel.label),
  ];
}
