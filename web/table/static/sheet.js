import { moreView, undoView, waitingList } from "./asides.js";
import { askingView, summaryOf } from "./asking.js";
import { choosingView } from "./choosing.js";
import { h, present } from "./dom.js";
import { needsPlayer } from "./step.js";

const DRAWN_PANES = { undo: undoView, more: moreView };

/** Draws the bottom sheet from the table's state. Forms are in the page already, so nothing typed is lost. */
export class Sheet {
  #root;
  #drawn;
  #scene;
  #lastTapIn;

  constructor(root) {
    this.#root = root;
    this.#drawn = root.querySelector(".sheet-drawn");
    this.#drawn.addEventListener("click", (event) => this.#ignoreBounce(event), { capture: true });
  }

  /** Gives the names to light on the board. */
  draw(table) {
    const { name, content = [], lit = [] } = viewOf(table);
    const root = this.#root;
    const focused = document.activeElement;
    const hadFocus = this.#drawn.contains(focused);
    const scene = [name, table.actor, table.target, table.asked?.answers.length].join();
    root.dataset.view = name;
    for (const part of root.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(name);
    this.#drawn.replaceChildren(...present(content));
    this.#drawNotices(table);

    const [turned, first] = [scene !== this.#scene, !this.#scene];
    this.#scene = scene;
    if (turned) root.querySelector(".sheet-body").scrollTop = 0;
    const twin = hadFocus && !turned && [...this.#drawn.querySelectorAll(focused.localName)].find((each) => each.isEqualNode(focused) || sameWords(each, focused));
    if (!first && (turned || hadFocus)) (twin || root.querySelector(".sheet-body > :not([hidden]) h2[tabindex]"))?.focus({ preventScroll: true });
    return lit;
  }

  /** The second half of a double tap would land on whatever came next. Only dice are meant twice. */
  #ignoreBounce(event) {
    const { view } = this.#root.dataset;
    if (event.detail > 1 && !(view === "pad" && this.#lastTapIn === "pad")) event.stopPropagation();
    this.#lastTapIn = view;
  }

  #drawNotices(table) {
    const { outbox, problem } = table;
    const waiting = outbox.delayed ? outbox.steps.filter((step) => !needsPlayer(step)) : [];
    const notices = present([problem && h("p.notice.error", {}, problem), waiting.length > 0 && waitingList(waiting)]);
    const region = this.#root.querySelector(".sheet-notices");
    // A live region is read out again whenever it is redrawn.
    if (notices.map((each) => each.textContent).join("") !== region.textContent) region.replaceChildren(...notices);
  }
}

const sameWords = (one, other) => Boolean(one.textContent) && one.textContent === other.textContent;

function viewOf(table) {
  const { pane, asked, sending } = table;
  if (pane) return { name: pane, content: DRAWN_PANES[pane]?.(table) };
  if (asked) return askingView(table, asked);
  // The choices on hand are about to be out of date.
  if (sending) return { name: "sending", content: [h("h2.sending", { tabindex: -1 }, `Logging ${summaryOf(sending)}…`)] };
  return { name: table.actor || table.target ? "choosing" : "home", ...choosingView(table) };
}
