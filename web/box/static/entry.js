// A grid shows only the rows that its answers call for, and the card form's list of rules can be searched.
const form = document.querySelector("form.entry");

function showRows() {
  const answers = new FormData(form);
  for (const row of form.querySelectorAll("div[data-asked-if]")) {
    row.hidden = !row.dataset.among.split(" ").includes(String(answers.get(row.dataset.askedIf)));
  }
}

function findRules(typed) {
  const words = typed.toLowerCase().split(/\s+/);
  for (const rule of form.querySelectorAll(".waivers label.choice")) {
    rule.hidden = !rule.querySelector("input").checked && !words.every((word) => rule.textContent.toLowerCase().includes(word));
  }
}

form.addEventListener("change", showRows);
// Going back restores the answers without an event.
addEventListener("pageshow", showRows);
showRows();

const search = form.querySelector("input[type=search]");
search?.addEventListener("input", () => findRules(search.value));
search?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
