import { Reach } from "../../drawing/static/reach.js";
import { drawRoute, rubOut, shift } from "./pencil.js";
import { spell } from "./spelling.js";

const ZOOMS = [0.6, 1, 1.5, 2.2, 3.2, 4.5, 7];
const LEAST_TARGET_PX = 32;

/** The drawn board and its panel: what can be tapped, what is lit, and how large it is. */
export class Board {
  #pane;
  #reach;
  #zoom = 1;

  constructor(root, onTap) {
    this.#pane = root.querySelector(".table-board");
    this.#reach = new Reach(this.#pane, () => `${root.dataset.api}/reach`);
    this.#pane.addEventListener("click", (event) => {
      const tapped = this.#tappedBy(event);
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

  /** Those of these names that are drawn. */
  among(names) {
    const drawn = new Set(this.#names("[data-target]"));
    return names.filter((name) => drawn.has(name));
  }

  piecesAt(place) {
    return this.#names(`[data-at="${CSS.escape(place)}"]`);
  }

  placeOf(name) {
    return this.#drawn(name).findLast((each) => each.dataset.at)?.dataset.at;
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

  /** Call it before the board is drawn anew. */
  clear() {
    this.#reach.clear();
  }

  showReach(piece) {
    if (piece !== this.#reach.piece) this.#reach.show(piece);
  }

  /** `moved` gives pieces their places. Whatever was added before is taken off. */
  showMoved(moved) {
    rubOut(this.#pane);
    for (const [name, place] of moved) {
      const others = this.piecesAt(place).filter((each) => each !== name);
      shift(name, this.#onMap(name), this.#onMap(place), others.length);
    }
  }

  /** Each route is the places that the piece would pass. A single step needs no drawing. */
  showRoutes(piece, routes) {
    for (const [index, route] of routes.entries()) {
      if (route.length > 1) drawRoute([piece, ...route].map((name) => this.#onMap(name)), index, routes.length);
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

  /** Neither a marker that lies on a piece nor the corner of a round place swallows a tap. */
  #tappedBy({ target, detail, clientX: x, clientY: y }) {
    const under = [target, ...(detail ? document.elementsFromPoint(x, y) : [])];
    const nearest = (selector) => under.map((each) => each.closest(selector)).find(Boolean);
    const surrounds = (place) => {
      const { left, right, top, bottom } = place.getBoundingClientRect();
      return left <= x && x <= right && top <= y && y <= bottom;
    };
    return nearest("[data-kind=piece]") ?? nearest("[data-target]") ?? [...(target.closest("svg")?.querySelectorAll("[data-kind=place]") ?? [])].find(surrounds);
  }

  #onMap(name) {
    return this.#drawn(name).findLast((each) => each.closest(".diagram"));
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
