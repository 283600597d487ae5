// The log page. Its toolbar and keys are wired here; all else goes through `Table`.
import { quote } from "./spelling.js";
import { Table } from "./table.js";

const root = document.querySelector(".table");
const table = new Table(root, JSON.parse(document.getElementById("state").textContent));

const TOOLS = {
  back: () => table.back(),
  undo: () => table.openUndo(),
  card: () => table.describeCard(),
  line: () => table.typeLine(),
  more: () => table.open("more"),
  latest: () => table.open("latest"),
};
const KEYS = { Escape: "back", u: "undo", "/": "line" };

for (const button of root.querySelectorAll("[data-tool]")) button.addEventListener("click", TOOLS[button.dataset.tool]);

const noteForm = root.querySelector("form[data-in=note]");
noteForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const words = quote(noteForm.note.value);
  noteForm.reset();
  table.begin({ line: `note ${words}` });
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select, textarea") && event.key !== "Escape";
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const button = root.querySelector(`[data-press="${CSS.escape(event.key)}"], [data-tool="${KEYS[event.key]}"]:not([hidden])`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
