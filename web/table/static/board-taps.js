// What a tap on a piece or a place means.
import { spell } from "./spelling.js";

export function tapOn(table, name) {
  const { actor, acting, asked, state } = table;
  const isPiece = state.pieces.includes(name);
  if (asked && !asked.owed) return answerWith(spell(name), table.board.placeOf(name));
  const due = actor ? [] : dueAt(table, isPiece && asked ? table.board.placeOf(name) : name);
  if (due.length === 1) return table.begin(due[0]);
  if (asked) return;
  if (name === actor) return table.select(table.target ? name : "");
  if (actor) return table.select(actor, name);
  const mayAct = state.abridged || state.choices.some((choice) => choice.actor === name);
  if (isPiece && (mayAct || !acting)) return table.select(name);
  table.select(acting, name);
}

/** What is owed at a place and starts with a question, so that a stray tap cannot log it. */
function dueAt(table, place) {
  if (table.sending && !table.asked) return [];
  const offers = (table.asked?.owed ?? table.outlook.owed).flatMap((duty) => duty.offers);
  const asksFirst = ({ script }) => script && (script.answers || table.dice.value !== "server");
  return offers.filter((offer) => !offer.actor && offer.target === place && asksFirst(offer));
}

/** A victim or a landing place can be pointed at. The first of these that is an answer is given. */
function answerWith(...names) {
  const answers = [...document.querySelectorAll("button[data-answer]")];
  names.map((name) => answers.find((each) => each.dataset.answer === name)).find(Boolean)?.click();
}
