// In the set-up editor: the notes that wait for its table, and the names in them.
import { Kept } from "./kept.js";

const NAMES_OFFERED = 40;
const TABLES_KEPT = 3;
const notes = new Kept().tabled?.notes ?? "";
const card = /** @type {HTMLElement} */ (document.querySelector("[data-waiting]"));

// The commonest first. A word that is also written small only starts a sentence.
function namesIn(text) {
  const words = new Set(text.match(/\p{L}+/gu));
  const counts = new Map();
  for (const name of text.match(/\p{Lu}\p{Ll}{2,}/gu) ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts.keys()].filter((name) => !words.has(name.toLowerCase())).sort((one, other) => counts.get(other) - counts.get(one));
}

// No game is started from these tables, so nothing else forgets them.
function forgetOldTables() {
  const age = (key) => Number(key.split("&notes=")[1]);
  const tables = Object.keys(localStorage).filter(age).sort((one, other) => age(other) - age(one));
  for (const key of tables.slice(TABLES_KEPT)) localStorage.removeItem(key);
}

if (notes) forgetOldTables();
// Not as a field, which the editor would keep, and send with each tap.
card.closest("form").addEventListener("submit", ({ target }) => {
  target.addEventListener("formdata", (event) => /** @type {FormDataEvent} */ (event).formData.set("notes", notes), { once: true });
});
card.hidden = !notes;
card.querySelector("pre").textContent = notes;
card.querySelector("datalist").replaceChildren(...namesIn(notes).slice(0, NAMES_OFFERED).map((name) => new Option(name)));
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.field === "name") target.setAttribute("list", "noted-names");
});
