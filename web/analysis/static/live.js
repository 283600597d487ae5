// Forms inside `data-live` answer in place, keeping the scroll, the focus and what is open. They work without this too.
const spoken = Object.assign(document.createElement("p"), { className: "visually-hidden" });
spoken.setAttribute("role", "status");
document.body.append(spoken);

let request;
// Safari 15 does not say which button sent a form.
let pressed;
let shown = location.search;
/** @type {Set<HTMLInputElement>} The fields typed in since the form was sent, of which its answer knows nothing. */
const typedSince = new Set();

function send(form, submitter, signal) {
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  if (form.method === "post") return fetch(form.action, { method: "POST", body: fields, signal });
  return fetch(`${form.action}?${fields}`, { signal });
}

async function submitInPlace(region, form, submitter) {
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  typedSince.clear();
  region.setAttribute("aria-busy", "true");
  try {
    const response = await send(form, submitter, signal);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("[data-live]");
    if (!fresh) return complain(form, page.querySelector("main")?.textContent ?? response.statusText);
    if (response.ok) remember(response.url);
    adoptHead(page);
    swap(region, fresh, submitter);
  } catch (error) {
    if (error.name !== "AbortError") complain(form, "The server cannot be reached. Nothing is lost: try again.");
  } finally {
    if (!signal.aborted) region.removeAttribute("aria-busy");
  }
}

/** Each alteration has its own address, so the back button takes it back. */
function remember(url) {
  if (url !== location.href) history.pushState(null, "", url);
  shown = location.search;
}

/** A question may have become one about the other game, whose board has its own styles. */
function adoptHead(page) {
  document.title = page.title;
  const loaded = new Set([...document.styleSheets].map((sheet) => sheet.href));
  for (const link of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!loaded.has(new URL(link.getAttribute("href"), location.href).href)) document.head.append(link);
  }
}

function swap(region, fresh, submitter) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  for (const { id } of region.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  region.replaceWith(fresh);
  for (const field of typedSince) document.getElementById(field.id)?.replaceWith(field);
  const fault = fresh.querySelector("[aria-invalid], [data-line]");
  if (typedSince.has(focused) && focused.isConnected) focused.focus();
  else (fault ?? document.getElementById(submitter?.dataset.thenFocus || focused.id))?.focus();
  spoken.textContent = fresh.querySelector("[data-announce]")?.textContent ?? "";
}

function complain(form, message) {
  form.querySelector("[data-complaint]")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: message });
  notice.setAttribute("role", "alert");
  notice.dataset.complaint = "";
  form.prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}

/** A tap on the board asks about what was tapped, in the field that the form's `data-asks` names. */
function askAbout(form, statement) {
  const button = Object.assign(document.createElement("button"), { name: form.dataset.asks, value: statement, hidden: true });
  button.dataset.thenFocus = "why-summary";
  const region = form.closest("[data-live]");
  if (region) return void submitInPlace(region, form, button);
  form.append(button);
  button.click();
  button.remove();
}

function selectLine(box, number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
}

function closeDice(except) {
  for (const picker of document.querySelectorAll("details.die-picker[open]")) {
    if (!picker.contains(except)) picker.open = false;
  }
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const submitter = pressed?.form === form ? pressed : null;
  pressed = null;
  const region = form.closest("[data-live]");
  if (!region || (submitter ?? form).closest("[data-leaves]")) return;
  event.preventDefault();
  submitInPlace(region, form, submitter);
});
document.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.matches("[data-live] :is(textarea, input:not([type=radio], [type=checkbox]))")) typedSince.add(field);
});
window.addEventListener("popstate", () => location.search !== shown && location.reload());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDice(null));
document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  pressed = target.closest("button");
  closeDice(target);
  const subject = target.closest("[data-asks] [data-why]");
  const badLine = target.closest("[data-line]");
  if (subject) askAbout(subject.closest("[data-asks]"), subject.dataset.why);
  if (badLine) selectLine(badLine.closest("form").querySelector("textarea[name=record]"), Number(badLine.dataset.line));
});
