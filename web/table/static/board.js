import { spell } from "./spelling.js";

const ZOOMS = [0.6, 1, 1.5, 2.2, 3.2, 4.5, 7];
const LEAST_TARGET_PX = 32;

/** The drawn board and its panel: what can be tapped, what is lit, and how large it is. */
export class Board {
  #pane;
  #zoom = 1;

  constructor(root, onTap) {
    this.#pane = root.querySelector(".table-board");
    this.#pane.addEventListener("click", (event) => {
      const tapped = event.target.closest("[data-target]");
      if (tapped && !event.target.closest("a")) onTap(tapped.dataset.target);
    });
    for (const button of root.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.#zoomTo(ZOOMS[ZOOMS.indexOf(this.#zoom) + Number(button.dataset.zoom)]));
    }
    this.#fitFingers();
  }

  get places() {
    return this.#names("[data-kind=place]");
  }

  piecesAt(place) {
    return this.#names(`[data-at="${CSS.escape(place)}"]`);
  }

  placeOf(name) {
    return this.#drawn(name).find((each) => each.dataset.at)?.dataset.at;
  }

  /** What the panel notes of a piece, such as his actions left. */
  notesOn(name) {
    const notes = this.#pane.querySelectorAll(`.table-panel .art-note[data-why^="${CSS.escape(`${spell(name)} `)}"]`);
    return Array.from(notes, (note) => note.textContent.trim());
  }

  light(selected, offered) {
    for (const element of this.#pane.querySelectorAll("[data-target]")) {
      const { target } = element.dataset;
      element.classList.toggle("is-selected", selected.includes(target));
      element.classList.toggle("is-offered", offered.includes(target) && !selected.includes(target));
    }
  }

  /** Bring a piece or place into view, or with no name whatever the latest step changed. */
  reveal(name) {
    const [element] = name ? this.#drawn(name) : this.#pane.querySelectorAll(".diagram .piece.is-changed");
    if (!element?.closest(".diagram")) return;
    const [box, pane] = [element.getBoundingClientRect(), this.#pane.getBoundingClientRect()];
    const outside = (near, far, from, to) => (near < from || far > to ? (near + far - from - to) / 2 : 0);
    const belowPane = this.#pane.querySelector(".table-map").getBoundingClientRect().bottom - pane.bottom;
    const down = outside(box.top, box.bottom, pane.top, pane.bottom);
    this.#pane.scrollBy(outside(box.left, box.right, pane.left, pane.right), down && Math.min(down, belowPane + 4));
  }

  #drawn(name) {
    return [...this.#pane.querySelectorAll(`[data-target="${CSS.escape(name)}"]`)];
  }

  #names(selector) {
    return [...new Set(Array.from(this.#pane.querySelectorAll(selector), (each) => each.dataset.target))];
  }

  #fitFingers() {
    const widths = Array.from(this.#pane.querySelectorAll("[data-kind=place]"), (each) => each.getBoundingClientRect().width);
    const needed = LEAST_TARGET_PX / Math.min(...widths);
    if (needed > 1) this.#setZoom(ZOOMS.find((zoom) => zoom >= needed) ?? ZOOMS.at(-1));
  }

  /** About the middle of what is on show. */
  #zoomTo(zoom) {
    if (!zoom) return;
    const pane = this.#pane;
    const scaled = (start, size) => ((start + size / 2) * zoom) / this.#zoom - size / 2;
    const [left, top] = [scaled(pane.scrollLeft, pane.clientWidth), scaled(pane.scrollTop, pane.clientHeight)];
    this.#setZoom(zoom);
    pane.scrollTo(left, top);
  }

  #setZoom(zoom) {
    this.#zoom = zoom;
    this.#pane.style.setProperty("--zoom", zoom);
  }
}
