import { askingView } from "./asking.js";
import { pieceView, targetView } from "./choosing.js";
import { button, h, icon, present } from "./dom.js";
import { homeView } from "./home.js";
import { moreView } from "./more.js";
import { needsPlayer, summaryOf } from "./step.js";

/**
 * What the sheet shows, and what goes with it on the board.
 * @typedef {{name?: string, content?: any[], turn?: any[], selected?: string[], lit?: string[], routes?: string[][]}} View
 */

/** Draws the bottom sheet from the table's state. Forms are in the page already, so nothing typed is lost. */
export class Sheet {
  #root;
  #drawn;
  #turn;
  #scene;
  #lastTapIn;

  constructor(root) {
    this.#root = root;
    this.#drawn = root.querySelector(".sheet-drawn");
    this.#turn = root.querySelector(".sheet-turn");
    for (const part of [this.#drawn, this.#turn]) part.addEventListener("click", (event) => this.#ignoreBounce(event), { capture: true });
  }

  /** @returns {View} */
  draw(table) {
    const view = viewOf(table);
    const { name, content = [], turn = [] } = view;
    const root = this.#root;
    const focused = document.activeElement;
    const hadFocus = [this.#drawn, this.#turn].find((part) => part.contains(focused));
    const scene = [name, table.actor, table.target, table.asked?.answers.length].join();
    root.dataset.view = name;
    for (const part of root.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(name);
    this.#drawn.replaceChildren(...present(content));
    this.#turn.replaceChildren(...present(turn));
    this.#drawNotices(table);

    const [turned, first] = [scene !== this.#scene, !this.#scene];
    this.#scene = scene;
    if (turned) root.querySelector(".sheet-body").scrollTop = 0;
    const twin = hadFocus && !turned && [...hadFocus.querySelectorAll(focused.localName)].find((each) => each.isEqualNode(focused) || sameWords(each, focused));
    if (!first && (turned || hadFocus)) (twin || root.querySelector(".sheet-body > :not([hidden]) h2[tabindex]"))?.focus({ preventScroll: true });
    return view;
  }

  /** The second half of a double tap would land on whatever came next. Only dice are meant twice. */
  #ignoreBounce(event) {
    const { view } = this.#root.dataset;
    if (event.detail > 1 && !(view === "pad" && this.#lastTapIn === "pad")) event.stopPropagation();
    this.#lastTapIn = view;
  }

  #drawNotices(table) {
    const { outbox, hand, replacing } = table;
    const waiting = outbox.delayed || !table.connected ? outbox.steps.filter((step) => !needsPlayer(step)) : [];
    const notices = present([
      waiting.length > 0 && waitingList(waiting),
      replacing && h("p.notice", {}, "In place of: ", h("b", {}, summaryOf(replacing))),
      hand.card && heldCard(table),
    ]);
    const region = this.#root.querySelector(".sheet-notices");
    this.#root.classList.toggle("has-waiting", waiting.length > 0);
    // A live region is read out again whenever it is redrawn.
    if (notices.map((each) => each.textContent).join("") !== region.textContent) region.replaceChildren(...notices);
    region.querySelector("ol")?.scrollTo(0, region.querySelector("ol").scrollHeight);
  }
}

const sameWords = (one, other) => Boolean(one.textContent) && one.textContent === other.textContent;

function waitingList(steps) {
  const count = steps.length === 1 ? "1 step waits" : `${steps.length} steps wait`;
  return h("div.notice.warning.waiting", {}, h("b", {}, `${count} on this phone for the network`), h("ol", { tabindex: 0 }, steps.map((step) => h("li", {}, summaryOf(step)))));
}

function heldCard(table) {
  const { title, owner } = table.hand.card;
  return h("p.notice.held-card", {},
    icon("card"),
    h("span", {}, h("b", {}, title), ` waits for ${owner ? `${owner}’s` : "the"} next action`),
    button(".quiet", () => table.holdCard(null), "Put back"));
}

/** @returns {View} */
function viewOf(table) {
  const { pane, asked, sending } = table;
  if (pane === "undo") return table.undo.view;
  if (pane) return { name: pane, ...(pane === "more" && moreView(table)) };
  if (asked) return askingView(table, asked);
  // The choices on hand are about to be out of date.
  if (sending) return { name: "sending", content: [h("h2.sending", { tabindex: -1 }, `Logging ${summaryOf(sending)}…`)] };
  if (table.target) return { name: "choosing", ...targetView(table) };
  return table.actor ? { name: "choosing", ...pieceView(table) } : { name: table.replacing ? "choosing" : "home", ...homeView(table) };
}
