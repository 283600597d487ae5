// In the set-up editor: the notes that wait for its table, and the names in them.
import { Kept } from "./kept.js";

const NAMES_OFFERED = 40;
const notes = new Kept().tabled?.notes ?? "";
const card = /** @type {HTMLElement} */ (document.querySelector("[data-waiting]"));

// The commonest first. A word that is also written small only starts a sentence.
function namesIn(text) {
  const words = new Set(text.match(/\p{L}+/gu));
  const counts = new Map();
  for (const name of text.match(/\p{Lu}\p{Ll}{2,}/gu) ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts.keys()].filter((name) => !words.has(name.toLowerCase())).sort((one, other) => counts.get(other) - counts.get(one));
}

card.hidden = !notes;
card.querySelector("pre").textContent = notes;
card.querySelector("datalist").replaceChildren(...namesIn(notes).slice(0, NAMES_OFFERED).map((name) => new Option(name)));
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.field === "name") target.setAttribute("list", "noted-names");
});
