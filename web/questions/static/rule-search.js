// Searching as you type, by the same words and the same test as the server's.
const form = document.querySelector("[data-rule-search]");
const entries = [...document.querySelectorAll(".rule-entry")];

function wordsOf(text) {
  return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}_]+/gu) ?? [];
}

function search() {
  const words = wordsOf(form.q.value);
  const authority = form.authority.value;
  for (const entry of entries) {
    const { words: own, authorities } = entry.dataset;
    entry.hidden = !(words.every((word) => own.includes(word)) && authorities.includes(authority));
  }
  for (const topic of document.querySelectorAll(".topic")) topic.hidden = !topic.querySelector(".rule-entry:not([hidden])");
  const found = entries.filter((entry) => !entry.hidden).length;
  document.querySelector("[data-found]").textContent = `${found} of ${entries.length} shown`;
  document.querySelector("[data-nothing]").hidden = found > 0;
}

form.addEventListener("input", search);
// Coming back to the page restores the form, but not what it had hidden.
addEventListener("pageshow", search);
addEventListener("hashchange", () => {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.hidden) return;
  form.q.value = form.authority.value = "";
  search();
  target.scrollIntoView();
});
