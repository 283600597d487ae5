// What every page does: local times, menus that close, and buttons with `data-copy` or `data-print`.
import "./old-browsers.js";
import { copyText } from "./clipboard.js";
import { localiseTimes } from "./times.js";

const COPIED_FOR_MS = 1600;

async function copy(button) {
  const text = button.dataset.copy;
  if (!(await copyText(text))) return void prompt("Copy this:", text);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), COPIED_FOR_MS);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

localiseTimes(document);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) print();
});
