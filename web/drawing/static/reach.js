// Odds and reach on any board: shades where a piece can move and what it can hit, with the number needed.
const SVG = "http://www.w3.org/2000/svg";

/** @typedef {{ target: string, kind: string, label: string, words: string }} Mark */
/** @typedef {{ marks: Mark[], summary: string }} Shading */

export class Reach {
  #root;
  #ask;
  #asked = 0;
  piece = "";

  /**
   * @param {Element} root holds the board, and outlives its redrawing
   * @param {(() => string) | ((piece: string) => Promise<Shading>)} source the address of the position on show, or a way to ask
   */
  constructor(root, source) {
    this.#root = root;
    this.#ask = async (/** @type {string} */ piece) => {
      const answer = await source(piece);
      if (typeof answer !== "string") return answer;
      const address = new URL(answer, location.href);
      address.searchParams.set("piece", piece);
      const response = await fetch(address, { headers: { Accept: "application/json" } });
      if (!response.ok) throw new Error(response.statusText);
      return /** @type {Promise<Shading>} */ (response.json());
    };
  }

  /** For a page whose taps select nothing: a tap on a piece shades its reach, and any other takes that off. */
  onTap() {
    this.#root.addEventListener("click", ({ target }) => {
      const tapped = target instanceof Element ? target.closest("[data-kind=piece]")?.getAttribute("data-target") : "";
      this.show(tapped && tapped !== this.piece ? tapped : "");
    });
    return this;
  }

  /** Call it before the board is drawn again. */
  clear() {
    this.#asked++;
    this.piece = "";
    for (const added of this.#root.querySelectorAll(".shading")) added.remove();
  }

  /** With no piece, it only clears. */
  async show(/** @type {string} */ piece) {
    this.clear();
    if (!piece) return;
    this.piece = piece;
    const asked = this.#asked;
    const unknown = { marks: [], summary: "Odds and reach could not be fetched." };
    const { marks, summary } = await this.#ask(piece).catch(() => unknown);
    if (asked !== this.#asked) return;
    const drawn = [...this.#root.querySelectorAll(".diagram svg [data-target]")];
    const byName = new Map(drawn.map((element) => [element.getAttribute("data-target"), element]));
    for (const mark of [{ target: piece, kind: "own", label: "", words: "" }, ...marks]) shade(byName.get(mark.target), mark);
    const caption = Object.assign(document.createElement("p"), { className: "shading reach-summary", textContent: summary });
    caption.setAttribute("role", "status");
    this.#root.querySelector(".diagram")?.append(caption);
  }
}

/**
 * @param {Element | undefined} element
 * @param {Mark} mark
 */
function shade(element, { kind, label, words }) {
  // A place may be a bare shape, with no halo of its own.
  const outline = element?.querySelector(":scope > .halo") ?? element;
  if (!(outline instanceof SVGGraphicsElement)) return;
  const wash = /** @type {SVGElement} */ (outline.cloneNode(false));
  for (const name of wash.getAttributeNames()) {
    if (/^(data-|tabindex|role)/.test(name)) wash.removeAttribute(name);
  }
  wash.setAttribute("class", `shading reach-wash reach-${kind}`);
  outline.after(wash);
  if (label) tag(outline, kind, label, words);
}

/**
 * On top of the whole drawing, so that no piece hides it. A place has room for two: a move's and a shot's.
 * @param {SVGGraphicsElement} outline
 * @param {string} kind
 * @param {string} label
 * @param {string} words
 */
function tag(outline, kind, label, words) {
  const board = outline.ownerSVGElement;
  const [from, to] = [outline.getScreenCTM(), board?.getScreenCTM()];
  if (!board || !from || !to?.a) return;
  const box = outline.getBBox();
  const inset = Math.min(0.22 * box.width, 22);
  const corner = new DOMPoint(kind === "move" ? box.x + inset : box.x + box.width - inset, box.y + (kind === "move" ? box.height - inset : inset / 2));
  const { x, y } = corner.matrixTransform(to.inverse().multiply(from));
  // It keeps its size on the screen, however far the board is scaled down.
  const pill = draw("g", { class: `shading reach-tag reach-${kind}`, transform: `translate(${x} ${y}) scale(${Math.max(1 / to.a, 1.1)})` });
  const width = 7 + 7.5 * label.length;
  pill.append(
    Object.assign(draw("title", {}), { textContent: words }),
    draw("rect", { x: -width / 2, y: -7.5, width, height: 15, rx: 7.5 }),
    Object.assign(draw("text", { y: 4, "font-size": 11 }), { textContent: label }),
  );
  board.append(pill);
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function draw(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}
