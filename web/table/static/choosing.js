// The sheet while a step is being chosen: a piece's actions, then those on one target.
import { button, h, heading, icon } from "./dom.js";
import { cardChips, grouped, nameChips, offerList, picker, section, shortButton, unique } from "./offers.js";

// Any more places than this are offered by name alone.
const SPELLED_OUT = 8;
// Likewise the things that he may take or drop.
const ALIKE_IN_FULL = 4;

export function pieceView(table) {
  const { actor, board } = table;
  const own = table.choicesOf(actor);
  const places = board.places;
  const toPlaces = own.filter((choice) => places.includes(choice.target));
  const byName = toPlaces.length > SPELLED_OUT ? toPlaces : [];
  const targets = [...table.state.pieces.filter((name) => name !== actor), ...places];
  const { sound, flagged } = attemptsBeside(table, own);
  const { isForecast } = table.outlook;
  const hint = own.length || isForecast || !table.attempts ? "Tap a target, or an action" : "No legal action now. Tap a target to try one anyway";
  const aim = (name) => table.select(actor, name);
  // A quick log has nothing else of the enemy's phase. It comes from the server, so it must push no button down.
  const befalls = table.state.quick ? sound.filter((offer) => !offer.actor) : [];
  const besides = sound.filter((offer) => !befalls.includes(offer));
  const longLists = grouped(own.filter(({ target }) => !target), ({ label }) => label.split(" ")[0]).filter(([, alike]) => alike.length > ALIKE_IN_FULL);
  const shortened = [...byName, ...longLists.flatMap(([, alike]) => alike)];
  return {
    lit: unique(own.map(({ target }) => target)),
    content: [
      heading(actor, h("small", {}, [...(isForecast ? [] : board.notesOn(actor)), hint].join(" · "))),
      cardChips(table, actor),
      offerList(table, [...own.filter((choice) => !shortened.includes(choice)), ...befalls]),
      !own.length && offerList(table, besides),
      longLists.map(([verb, alike]) => [
        h("h3.eyebrow", {}, verb),
        h("div.chips", {}, alike.map((offer) => shortButton(table, offer, offer.label.replace(/^\S+ (the )?/, "")))),
      ]),
      nameChips("Targets", unique(byName.map(({ target }) => target)), aim),
      picker("Any target", targets, aim),
      h("div.chips", {}, button("", () => table.typeLine(["set", actor]), icon("edit"), `Set how ${actor} stands`)),
      own.length > 0 && section(table, "Also possible", besides),
      section(table, "Against the rules", flagged),
    ],
  };
}

export function targetView(table) {
  const { actor, target, board } = table;
  const isPiece = table.state.pieces.includes(target);
  const near = isPiece ? [board.placeOf(target)] : board.piecesAt(target).filter((name) => name !== actor);
  const legal = [target, ...near].flatMap((name) => table.choicesOf(actor).filter((choice) => choice.target === name));
  const { sound, flagged } = attemptsBeside(table, legal);
  const nothing = table.attempts && !legal.length && !sound.length;
  const move = [...legal, ...sound].find((offer) => offer.route.length && !offer.script);
  return {
    routes: move ? [move.route] : [],
    content: [
      heading(actor ? `${actor} → ${target}` : target),
      cardChips(table, actor),
      offerList(table, legal),
      legal.length ? section(table, "Also possible", sound) : offerList(table, sound),
      !actor && nameChips("Pieces here", near, (name) => table.select(name)),
      nothing && actor && h("p.muted", {}, "No legal action goes there."),
      section(table, "Against the rules", flagged),
      actor && h("div.chips", {},
        button("", () => table.select(isPiece ? target : "", isPiece ? "" : target), isPiece ? `Act with ${target} instead` : `Something else at ${target}`),
        button("", () => table.typeLine([actor]), "Write the line")),
    ],
  };
}

function attemptsBeside(table, legal) {
  const isListed = (attempt) => legal.some((choice) => choice.line === attempt.line || (attempt.forecast && choice.label.startsWith(attempt.label)));
  const others = (table.attempts ?? []).filter((attempt) => !isListed(attempt));
  return { sound: others.filter((each) => !each.findings?.length), flagged: others.filter((each) => each.findings?.length) };
}
