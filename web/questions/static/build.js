// The set-up editor, on the page that builds a question's position.
import { Draft } from "../../setup/static/draft.js";
import { Editor } from "../../setup/static/editor.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-draft]"));
const editor = new Editor(new Draft(form), document.querySelector("dialog.sheet"));

editor.open();
form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && target.name && editor.redraw());
// After the taps that are still on their way.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  editor.inTurn(() => form.submit());
});
