// In the replay: whatever has `data-why`, and any link with `data-ask`, opens its answer beside the board.
const root = document.querySelector(".replay");
const whyUrl = new URL(root?.dataset.firstStep ?? "", location.href).pathname.replace(/steps\/0$/, "why");
// An earlier revision numbers its steps otherwise, and the answers are about the game as it now stands.
const current = root && !root.dataset.firstStep.includes("revision=");

let sheet;
let opener;
let request;

function openSheet() {
  if (!sheet) {
    sheet = Object.assign(document.createElement("dialog"), { className: "why-sheet" });
    sheet.setAttribute("aria-labelledby", "why-title");
    sheet.innerHTML = `<header class="row spread"><h2 id="why-title" tabindex="-1">Why?</h2>
      <button type="button" class="quiet" data-close>Close</button></header><div aria-live="polite"></div>`;
    sheet.querySelector("[data-close]").addEventListener("click", close);
    sheet.addEventListener("submit", (event) => {
      event.preventDefault();
      ask(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    });
    root.after(sheet);
  }
  if (!sheet.open) {
    opener = document.activeElement;
    sheet.show();
  }
  return sheet.lastElementChild;
}

function close() {
  request?.abort();
  sheet.close();
  opener?.focus?.({ preventScroll: true });
}

async function ask(question) {
  const body = openSheet();
  // The last answer may be about another step, and what is typed into its form would be lost with it.
  body.innerHTML = `<p class="muted">Looking through the record…</p>`;
  sheet.querySelector("h2").focus();
  request?.abort();
  request = new AbortController();
  try {
    const response = await fetch(`${whyUrl}/answer?${new URLSearchParams(question)}`, { signal: request.signal });
    if (!response.ok && response.status !== 422) throw new Error(response.statusText);
    body.innerHTML = await response.text();
  } catch (error) {
    if (error.name === "AbortError") return;
    const retry = Object.assign(document.createElement("button"), { textContent: "Ask again", onclick: () => ask(question) });
    body.firstElementChild.textContent = "The answer could not be fetched. Check the connection.";
    body.append(retry);
  }
  sheet.scrollTop = 0;
  body.querySelector("[aria-invalid]")?.focus();
}

function onClick(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a[data-ask]");
  const subject = event.target.closest(".replay [data-why]");
  if (link) {
    event.preventDefault();
    ask(new URL(link.href).searchParams);
  } else if (subject && !event.target.closest("a, button, summary")) {
    ask({ statement: subject.dataset.why, step: root.dataset.number });
  }
}

if (current) {
  root.dataset.asks = "";
  // On the window, so that whatever else uses a tap on the board can claim it first.
  window.addEventListener("click", onClick);
  window.addEventListener("keydown", ({ key }) => key === "Escape" && sheet?.open && close());
}
