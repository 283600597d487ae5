// The set-up page round the editor: profiles, saving, and starting the game.
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import "./questions.js";
import { accepted, getText, post, reach } from "./server.js";

const form = document.querySelector("form[data-draft]");
const draft = new Draft(form);
const editor = new Editor(draft, document.querySelector("dialog.sheet"));

async function showOptions(query) {
  editor.part("options").innerHTML = await getText(`${form.dataset.questions}?${new URLSearchParams(query)}`);
}

function useProfile(profile) {
  editor.inTurn(async () => {
    await showOptions({ profile });
    draft.store();
  });
}

function keep(box) {
  const status = box.querySelector("[role=status]");
  const say = (message, failed) => {
    status.textContent = message;
    status.className = failed ? "field-error" : "notice success";
  };
  const save = async () => say((await post(box.dataset.keep, new FormData(form))).message, false);
  editor.inTurn(save, (message) => say(message, true));
}

// By fetch, so that the draft is forgotten only once the game is stored.
function start(event) {
  event.preventDefault();
  const button = form.querySelector("button.start");
  const attempt = async () => {
    const response = await reach(form.action, { method: "POST", body: new FormData(form) });
    if (response.status === 422) return form.submit();
    await accepted(response);
    draft.forget();
    location.replace(response.url);
  };
  button.disabled = true;
  editor.inTurn(attempt, (message) => {
    editor.part("start-error").textContent = message;
    button.disabled = false;
  });
}

// Enter in a field must not start the game unasked.
function enter(event) {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  event.target.closest("[data-keep]")?.querySelector("button").click();
}

if (editor.open()) {
  const options = Object.entries(draft.stored.fields).filter(([name]) => name.startsWith("option:"));
  editor.inTurn(() => showOptions(options));
  editor.redraw();
}
form.addEventListener("keydown", enter);
if (!("forNotes" in form.dataset)) form.addEventListener("submit", start);
form.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.name === "profile") useProfile(target.value);
  if (/^(profile|scenario|turn|option:.*)$/.test(target.name)) editor.redraw();
});
for (const box of form.querySelectorAll("[data-keep]")) box.querySelector("button").addEventListener("click", () => keep(box));
addEventListener("pageshow", () => (form.querySelector("button.start").disabled = false));
