// The paste page. The text box holds the truth; the doubts, the lines and the board follow it.
import { Gutter } from "../../http/static/gutter.js";
import { ask, Cursor, reach } from "./cursor.js";
import { Kept } from "./kept.js";
import { LineEditor } from "./line-editor.js";

const TYPING_PAUSE_MS = 350;
const DOUBLE_TAP_MS = 600;

const form = document.querySelector("form.paste");
const box = form.querySelector("textarea");
const part = (name) => /** @type {HTMLElement} */ (form.querySelector(`[data-${name}]`));
const [kept, gutter, cursor] = [new Kept(), new Gutter(box), new Cursor(form)];
let pause;
let mendedAt = -Infinity;
let isReached = false;
let failures = 0;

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
  const before = failures;
  try {
    await work();
    // A late answer says nothing of a request that has failed since.
    if (failures === before) part("trouble").hidden = true;
  } catch (error) {
    failures++;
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
  part("retable").hidden = !(mending && kept.tabled);
  part("retable").querySelector("a").href = kept.tabled?.editor ?? "";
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
  holdMends();
  const row = select(line);
  // The reason and the likely readings are in the list above.
  if (row?.matches(".refused")) form.querySelector(`[data-doubt="${line}"]`)?.scrollIntoView({ block: "center" });
  if (row && document.activeElement === document.body) (part("doubts").querySelector("button") ?? row).focus({ preventScroll: true });
}

// The next question has slid under the finger, and the second half of a double tap would answer it.
function holdMends() {
  const [mends, wait] = [form.querySelectorAll("[data-mend]"), mendedAt + DOUBLE_TAP_MS - performance.now()];
  if (wait <= 0) return;
  for (const mend of mends) mend.setAttribute("aria-disabled", "true");
  setTimeout(() => {
    for (const mend of mends) mend.removeAttribute("aria-disabled");
  }, wait);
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
  if (!button || !(doubt || button.dataset.row) || button.hasAttribute("aria-disabled")) return;
  if ("stale" in form.dataset) return show();
  const [line, count] = [Number(button.dataset.row ?? doubt.dataset.doubt), Number(doubt?.dataset.count ?? 1)];
  const [first, replaced] = button.dataset.span?.split(" ").map(Number) ?? [line, count];
  if ("mend" in button.dataset) {
    mendedAt = performance.now();
    return page.replace(first, replaced, button.dataset.mend.split("\n"));
  }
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

// Without the server, the browser would leave the page for one of its own.
async function submit(event) {
  editor.flush();
  if (isReached) {
    isReached = false;
    kept.sent = true;
    kept.store();
    return setJudging(true);
  }
  event.preventDefault();
  const button = event.submitter ?? part("judge");
  setJudging(true);
  await attempt(async () => (isReached = Boolean(await reach(form.dataset.home, { method: "HEAD" }))));
  setJudging(false);
  // A form ignores a click while it is still being submitted.
  if (isReached) setTimeout(() => button.click());
}

function begin() {
  const { type } = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0] ?? {});
  const returned = type === "reload" || type === "back_forward";
  // The server's answer, or a sample, is newer than what is kept only the first time that it is shown.
  const fresh = !returned && ("answer" in form.dataset || Boolean(box.value));
  // A reload must ask for the empty page, and not send the form again.
  history.replaceState(null, "", form.dataset.home);
  if (fresh) {
    if (part("drafted") && !("tabled" in form.dataset)) kept.tabled = null;
    kept.set({ text: box.value, mending: "mending" in form.dataset });
    show(0, true);
  } else {
    if (kept.sent && !returned) kept.set({ text: "", mending: false });
    part("resumed").hidden = returned || !kept.now.text;
    part("stored").hidden = !(kept.sent && kept.now.mending);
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
  part("resumed").hidden = part("stored").hidden = true;
  show();
});
addEventListener("pagehide", () => editor.flush());
form.addEventListener("submit", submit);
for (const link of form.querySelectorAll("a[data-editor]")) {
  link.addEventListener("click", () => {
    // The editor keeps a table under its address, so other notes get another.
    const plain = link.getAttribute("href").split("&notes=")[0];
    const address = kept.tabled?.editor.startsWith(plain) ? kept.tabled.editor : `${plain}&notes=${Date.now()}`;
    link.setAttribute("href", address);
    kept.tabled = { notes: kept.now.text, editor: address };
    kept.store();
  });
}
addEventListener("online", () => "stale" in form.dataset && show());
addEventListener("pageshow", ({ persisted }) => {
  setJudging(false);
  // A page that the browser kept may be older than the text.
  if (persisted) location.reload();
});
begin();
