// What the selection might do beyond the choices that the page holds.
import { get } from "./api.js";
import { unique } from "./offers.js";

/** Null with no answer. The server knows nothing of the steps that wait, so behind them it is not asked. */
async function ask(table, path, query) {
  if (table.outlook.isForecast || !table.connected) return null;
  const answer = await get(path, [...query, ["card", definedCard(table)]]).catch(() => null);
  return answer?.status === 200 ? answer.body : null;
}

const definedCard = ({ hand }) => (hand.card?.says ? hand.card.title : "");

/** Legal or not. Failing the server, the forecast must do. */
export async function attemptsFor(table) {
  const { actor, target, outlook } = table;
  const tried = async (piece, names) =>
    (await ask(table, "attempts", [["actor", piece], ...names.map((name) => ["target", name])])) ?? names.flatMap((name) => outlook.offers(piece, name));
  const found = await Promise.all([
    tried(actor, [target, ...unique([table.board.placeOf(target)])]),
    // In a quick log, what was seen there and what the enemy did are a tap away from anything.
    actor && table.state.quick ? tried("", [target || actor]) : [],
  ]);
  return found.flat();
}

/** The piece's legal choices, if the page lacks them or the card in hand changes them. Otherwise null. */
export async function choicesFor(table) {
  const listed = table.actor && (table.state.abridged || definedCard(table)) ? await ask(table, "choices", [["actor", table.actor]]) : null;
  return listed?.choices ?? null;
}
