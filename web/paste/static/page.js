// The paste page. The text box holds the truth; the doubts, the lines and the board follow it.
import { Gutter } from "../../http/static/gutter.js";
import { ask, Cursor } from "./cursor.js";
import { Kept } from "./kept.js";
import { LineEditor } from "./line-editor.js";

const TYPING_PAUSE_MS = 350;

const form = document.querySelector("form.paste");
const box = form.querySelector("textarea");
const part = (name) => /** @type {HTMLElement} */ (form.querySelector(`[data-${name}]`));
const [kept, gutter, cursor] = [new Kept(), new Gutter(box), new Cursor(form)];
let pause;

const page = {
  get lines() {
    return box.value.split("\n");
  },
  replace(line, count, lines) {
    const all = page.lines;
    all.splice(line - 1, count, ...lines);
    kept.set({ text: all.join("\n"), mending: true });
    show(line + Math.max(lines.length - 1, 0));
  },
  look: (text, line, typing) => attempt(() => cursor.show(text, line, typing)),
};
const editor = new LineEditor(page);

async function attempt(work) {
  try {
    await work();
    part("trouble").hidden = true;
  } catch (error) {
    Object.assign(part("trouble"), { textContent: error.message, hidden: false });
  }
}

/** Shows the kept text. `drawn` says that the server has drawn its lines already. */
function show(line = 0, drawn = false) {
  const { text, mending } = kept.now;
  if (box.value !== text) box.value = text;
  form.toggleAttribute("data-mending", mending);
  form.querySelector("input[name=mended]").toggleAttribute("disabled", !mending);
  for (const each of document.querySelectorAll("[data-if-mending]")) each.toggleAttribute("hidden", !mending);
  for (const each of document.querySelectorAll("[data-unless-mending]")) each.toggleAttribute("hidden", mending);
  part("undo").toggleAttribute("disabled", !kept.earlier.length);
  part("drafted")?.toggleAttribute("hidden", !mending);
  gutter.mark(drawn ? form.querySelectorAll("[data-line]") : []);
  if (mending && !drawn) attempt(() => redraw(text, line));
  if (mending) page.look(text, line || 1);
}

// Until the answer comes, the buttons speak of lines that may have moved.
async function redraw(text, line) {
  editor.close();
  form.toggleAttribute("data-stale", true);
  const answer = await ask(form.dataset.lines, { text });
  if (text !== box.value) return;
  [part("doubts").innerHTML, part("rows").innerHTML] = [answer.doubts, answer.lines];
  form.toggleAttribute("data-stale", false);
  const marks = Array.from(form.querySelectorAll("[data-line]"), (each) => each.cloneNode());
  gutter.mark(marks);
  const row = select(line);
  if (row && document.activeElement === document.body) (part("doubts").querySelector("button") ?? row).focus({ preventScroll: true });
}

function select(line) {
  form.querySelector("[data-row][aria-current]")?.removeAttribute("aria-current");
  const row = /** @type {HTMLElement} */ (form.querySelector(`[data-row="${line}"]`));
  row?.setAttribute("aria-current", "true");
  return row;
}

function selectInText(line) {
  const start = page.lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  box.focus();
  box.setSelectionRange(start, start + (page.lines[line - 1] ?? "").length);
}

function tap(event) {
  const button = event.target.closest("button");
  const doubt = button?.closest("[data-doubt]");
  if (!button || !(doubt || button.dataset.row)) return;
  if ("stale" in form.dataset) return show();
  const [line, count] = [Number(button.dataset.row ?? doubt.dataset.doubt), Number(doubt?.dataset.count ?? 1)];
  const [first, replaced] = button.dataset.span?.split(" ").map(Number) ?? [line, count];
  if ("mend" in button.dataset) return page.replace(first, replaced, button.dataset.mend.split("\n"));
  const row = select(line);
  if (!row) return selectInText(line);
  const afresh = "edit" in button.dataset && !("line" in doubt.dataset) && /^\s*note /i.test(page.lines[line - 1]);
  if (doubt) row.scrollIntoView({ block: "start" });
  editor.open(row, line, { count, focus: "edit" in button.dataset, ...(afresh && { text: "" }) });
}

function followCursor() {
  if (!kept.now.mending) return;
  const above = box.value.slice(0, box.selectionStart).split("\n");
  const typed = above[above.length - 1];
  const write = (text) => {
    box.setRangeText(text, box.selectionStart - typed.length, box.selectionStart, "end");
    box.dispatchEvent(new Event("input"));
  };
  select(above.length);
  page.look(box.value, above.length, { typed, write, box: part("text-words") });
}

function typed() {
  // A burst of typing is undone at once. An emptied box takes fresh notes.
  kept.set({ text: box.value, mending: kept.now.mending && Boolean(box.value.trim()) }, !pause);
  if (!kept.now.mending) show();
  else form.toggleAttribute("data-stale", true);
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = undefined;
    if (kept.now.mending) attempt(() => redraw(box.value, 0).then(followCursor));
  }, TYPING_PAUSE_MS);
}

function setJudging(judging) {
  part("judge").toggleAttribute("disabled", judging);
  part("judging").hidden = !judging;
}

function begin() {
  const { type } = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0] ?? {});
  const returned = type === "reload" || type === "back_forward";
  // The server's answer, or a sample, is newer than what is kept only the first time that it is shown.
  const fresh = !returned && ("answer" in form.dataset || Boolean(box.value));
  // A reload must ask for the empty page, and not send the form again.
  history.replaceState(null, "", form.dataset.home);
  if (form.dataset.table && fresh) {
    kept.set({ text: `${form.dataset.table}\n${kept.now.text}`, mending: false });
    show();
    if (kept.earlier.length) form.submit();
  } else if (fresh) {
    kept.set({ text: box.value, mending: "mending" in form.dataset });
    show(0, true);
  } else {
    if (kept.sent && !returned) kept.set({ text: "", mending: false });
    part("resumed").hidden = returned || !kept.now.text;
    show();
  }
}

form.addEventListener("click", tap);
box.addEventListener("input", typed);
box.addEventListener("click", followCursor);
box.addEventListener("keyup", ({ key }) => /^(Arrow|Page|Home|End)/.test(key) && followCursor());
part("undo").addEventListener("click", () => {
  kept.undo();
  show();
});
part("clear").addEventListener("click", () => {
  kept.set({ text: "", mending: false });
  part("resumed").hidden = true;
  show();
});
addEventListener("pagehide", () => editor.flush());
form.addEventListener("submit", () => {
  editor.flush();
  kept.sent = true;
  kept.store();
  setJudging(true);
});
addEventListener("pageshow", ({ persisted }) => {
  setJudging(false);
  // A page that the browser kept may be older than the text.
  if (persisted) location.reload();
});
begin();
