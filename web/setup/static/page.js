// The set-up page round the editor: resuming a draft, typing, profiles, saving, and starting the game.
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import "./questions.js";
import { accepted, getText, post, reach } from "./server.js";

const TYPING_PAUSE_MS = 400;

const form = document.querySelector("[data-draft]");
const draft = new Draft(form);
const editor = new Editor(draft, document.querySelector("dialog.sheet"));

async function showOptions(query) {
  editor.part("options").innerHTML = await getText(`${form.dataset.questions}?${new URLSearchParams(query)}`);
}

function resume({ fields }) {
  const options = Object.entries(fields).filter(([name]) => name.startsWith("option:"));
  for (const [name, value] of Object.entries(fields)) {
    if (form.elements[name]) form.elements[name].value = value;
  }
  editor.part("resumed").hidden = false;
  editor.inTurn(() => showOptions(options));
  editor.redraw();
}

function followTyping(text) {
  let before, pause;
  text.addEventListener("focus", () => (before = text.value));
  text.addEventListener("input", () => {
    if (before !== null) draft.remember(before);
    before = null;
    clearTimeout(pause);
    pause = setTimeout(() => editor.redraw(), TYPING_PAUSE_MS);
  });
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
  const button = form.querySelector(".start");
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

// On a phone the palette would cover the foot of a tall board, and a finger on the board paints.
function uncoverBoard() {
  const [board, palette] = [editor.board.root, editor.palette.root].map((part) => part.getBoundingClientRect());
  if (palette.left < board.right && palette.top < board.bottom) editor.board.root.scrollIntoView();
}

if (!("refused" in form.dataset)) {
  if (draft.stored) resume(draft.stored);
  else uncoverBoard();
}
followTyping(form.elements.text);
form.addEventListener("input", ({ target }) => target.name && draft.store());
form.addEventListener("keydown", enter);
form.addEventListener("submit", start);
form.addEventListener("change", ({ target }) => {
  if (target.name === "profile") useProfile(target.value);
  if (/^(profile|scenario|turn|option:.*)$/.test(target.name)) editor.redraw();
});
for (const box of form.querySelectorAll("[data-keep]")) box.querySelector("button").addEventListener("click", () => keep(box));
editor.part("start-over").addEventListener("click", () => {
  draft.forget();
  location.reload();
});
addEventListener("pageshow", () => (form.querySelector(".start").disabled = false));
