// On a question's board, the first tap picks a piece and the second its target. live.js then sends the form.
import { Reach } from "../../drawing/static/reach.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

function shade() {
  const board = main.querySelector("figure[data-piece]");
  if (!(board instanceof HTMLElement) || !board.dataset.piece) return;
  const { piece, aim, shading = "" } = board.dataset;
  const { marks, summary } = JSON.parse(shading);
  if (aim) marks.push({ target: aim, kind: "aim", label: "", words: "" });
  new Reach(board, async () => ({ marks, summary })).show(piece);
}

/** @param {MouseEvent} event */
function tap(event) {
  const tapped = event.target instanceof Element ? event.target.closest("figure[data-piece] [data-target]") : null;
  const form = tapped?.closest("form");
  if (!tapped || !form) return;
  const [name, held] = [tapped.getAttribute("data-target") ?? "", form.querySelector("input[name=piece]")?.getAttribute("value")];
  if (!held && tapped.getAttribute("data-kind") !== "piece") return;
  event.stopPropagation();
  const [piece, target] = name === held ? ["", ""] : held ? [held, name] : [name, ""];
  form.querySelector("input[name=piece]")?.setAttribute("value", piece);
  form.querySelector("input[name=target]")?.setAttribute("value", target);
  const why = held ? "" : (tapped.getAttribute("data-why") ?? "");
  const button = Object.assign(document.createElement("button"), { name: "why", value: why, hidden: true });
  form.append(button);
  button.click();
  button.remove();
}

/** The board and the first answer on one screen. */
function showAnswer() {
  const [board, answer] = [main.querySelector("figure[data-aim]:not([data-aim=''])"), main.querySelector(".prospects > li")];
  if (board && answer && answer.getBoundingClientRect().bottom > innerHeight) board.scrollIntoView();
}

main.addEventListener("click", tap, { capture: true });
new MutationObserver(() => {
  shade();
  showAnswer();
}).observe(main, { childList: true });
shade();
