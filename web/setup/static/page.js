// The set-up page round the editor: the box, saving, and starting the game.
import { accepted } from "../../http/static/asking.js";
import "../../box/static/questions.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { getText, post, reach } from "./server.js";

const form = document.querySelector("form[data-draft]");
const chooser = form.querySelector("select[name=profile]");
const draft = new Draft(form);
const editor = new Editor(draft, document.querySelector("dialog.sheet"));

// The server gives the box's answers instead, if these are not from the box as it is now.
async function showOptions(fields) {
  const query = Object.entries(fields).filter(([name]) => /^(answers-from|option:.*)$/.test(name));
  query.push(["profile", chooser?.value ?? ""]);
  editor.part("options").innerHTML = await getText(`${form.dataset.questions}?${new URLSearchParams(query)}`);
}

function useBox(chosen) {
  editor.inTurn(async () => {
    await showOptions(chosen ? draft.fields : { "option:log": draft.fields["option:log"] ?? "" });
    draft.store();
  });
}

function keep(box) {
  const status = box.querySelector("[role=status]");
  const say = (message, failed) => {
    status.textContent = message;
    status.className = failed ? "field-error" : "notice success";
  };
  const save = async () => {
    say((await post(box.dataset.keep, new FormData(form))).message, false);
    form.querySelector("input[name=request]").value = crypto.getRandomValues(new Uint32Array(2)).join("");
  };
  editor.inTurn(save, (message) => say(message, true));
}

// By fetch, so that the draft is forgotten only once the game is stored.
function start(event) {
  event.preventDefault();
  const button = form.querySelector("button.start");
  const attempt = async () => {
    const body = new FormData(form);
    body.set("request", draft.startRequest());
    const response = await reach(form.action, { method: "POST", body });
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
  // “New game with it” outweighs the draft's box, which may also have been discarded since.
  const named = new URLSearchParams(location.search).get("profile");
  const reloaded = performance.getEntriesByType("navigation").some((each) => each.toJSON().type === "reload");
  if (chooser && named && !reloaded) chooser.value = named;
  if (chooser?.selectedIndex < 0) chooser.value = "";
  editor.inTurn(() => showOptions(draft.stored.fields));
  editor.redraw();
}
form.addEventListener("keydown", enter);
if (!("forNotes" in form.dataset)) form.addEventListener("submit", start);
form.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.name === "profile") useBox(target.value);
  if (/^(profile|scenario|turn|option:.*)$/.test(target.name)) editor.redraw();
});
for (const box of form.querySelectorAll("[data-keep]")) box.querySelector("button").addEventListener("click", () => keep(box));
addEventListener("pageshow", () => (form.querySelector("button.start").disabled = false));
