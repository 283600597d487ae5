// Keeps a dispute's page up with claims, comments and rulings, without touching what is being typed.
import { keepPolling } from "../../http/static/polling.js";
import { localiseTimes } from "../../http/static/times.js";

const SELECTOR = "div[data-dispute]";
const spoken = Object.assign(document.createElement("p"), { className: "visually-hidden" });
spoken.setAttribute("role", "status");
document.body.append(spoken);

/** @type {Set<HTMLFormElement>} */
const begun = new Set();
document.addEventListener("input", ({ target }) => begun.add(/** @type {HTMLInputElement} */ (target).form));

/**
 * Its user now sees the new page, so the form names that. One that has lost its place stays in sight.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} fresh
 */
function carryOver(form, fresh) {
  const twin = [...fresh.querySelectorAll("form")].find((each) => each.getAttribute("action") === form.getAttribute("action"));
  if (!twin) return fresh.append(form.closest("details") ?? form);
  form.querySelector("input[name=saw]").value = twin.querySelector("input[name=saw]").value;
  twin.closest("details")?.setAttribute("open", "");
  twin.replaceWith(form);
}

async function redraw() {
  const shown = document.querySelector(SELECTOR);
  const response = await fetch(shown.dataset.dispute);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(SELECTOR);
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const { scrollY } = window;
  for (const form of shown.querySelectorAll("form")) {
    const written = [...form.querySelectorAll("textarea[required]")].some((box) => box.value);
    if (begun.has(form) || written || form.contains(focused)) carryOver(form, fresh);
  }
  shown.replaceWith(fresh);
  localiseTimes(fresh);
  focused?.focus({ preventScroll: true });
  window.scrollTo(0, scrollY);
  spoken.textContent = "There is news in this dispute.";
  return fresh.dataset.seal;
}

const { state, seal } = document.querySelector(SELECTOR).dataset;
keepPolling({ url: () => state, seal, onChange: redraw, onReach: () => {}, isFinished: () => true });
