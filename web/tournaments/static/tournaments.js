// Round clocks that run, and parts of a page that follow the tournament by themselves.
import { localiseTimes } from "../../http/static/times.js";

const TICK_MS = 250;
const BANNER_POLL_MS = 15_000;

// Counted from when a clock is first seen, so that a phone set to the wrong time still shows the right one.
const deadlines = new WeakMap();

function show(clock, seconds) {
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("over", seconds === 0);
}

function tick() {
  for (const clock of document.querySelectorAll(".round-clock[data-seconds]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + Number(clock.dataset.seconds) * 1000);
    show(clock, Math.max(0, Math.ceil((deadlines.get(clock) - Date.now()) / 1000)));
  }
}

/** The page at an address, or null while the server cannot be reached. */
async function fetchPage(address) {
  try {
    const response = await fetch(address, { cache: "no-store" });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

function isBeingFilledIn(region) {
  const changed = (field) => field.value !== field.defaultValue || field.checked !== field.defaultChecked;
  return (
    (region.contains(document.activeElement) && document.activeElement.matches("input, select, textarea")) ||
    [...region.querySelectorAll("input, textarea")].some(changed) ||
    [...region.querySelectorAll("select")].some((list) => list.selectedIndex > 0)
  );
}

/** Swap in newer content, keeping what the reader has unfolded and where the keyboard is. */
function redraw(region, fresh) {
  const folds = () => [...region.querySelectorAll("details > summary")];
  const controls = () => [...region.querySelectorAll("a, button, summary")];
  const unfolded = new Map(folds().map((summary) => [summary.textContent, summary.parentElement.open]));
  const focused = controls().find((control) => control === document.activeElement)?.outerHTML;
  region.replaceChildren(...fresh.childNodes);
  region.dataset.version = fresh.dataset.version;
  for (const summary of folds()) summary.parentElement.open = unfolded.get(summary.textContent) ?? summary.parentElement.open;
  controls().find((control) => control.outerHTML === focused)?.focus({ preventScroll: true });
  localiseTimes(region);
}

async function refresh(region) {
  // A form that was refused is shown at the address that it was sent to, which has no page to fetch.
  if (document.querySelector("[role=alert]")) return;
  const fresh = (await fetchPage(location.href))?.querySelector("[data-refresh]");
  region.classList.toggle("offline", !fresh);
  if (fresh && fresh.dataset.version !== region.dataset.version && !isBeingFilledIn(region)) redraw(region, fresh);
}

/** A game's page redraws its banner only when the game changes, and a judge may act in between. */
async function refreshBanner() {
  const banner = document.querySelector("div[data-banner]");
  const fresh = banner && (await fetchPage(banner.dataset.banner))?.querySelector("div[data-banner]");
  if (fresh && fresh.dataset.version !== banner.dataset.version) banner.replaceWith(fresh);
}

function whileVisible(milliseconds, work) {
  const run = () => document.hidden || work();
  setInterval(run, milliseconds);
  document.addEventListener("visibilitychange", run);
}

tick();
setInterval(tick, TICK_MS);
whileVisible(BANNER_POLL_MS, refreshBanner);
for (const region of document.querySelectorAll("[data-refresh]")) {
  whileVisible(Number(region.dataset.refresh) * 1000, () => refresh(region));
}
