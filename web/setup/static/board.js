// The drawn board: what on it the tool in hand can take, and reaching that by keyboard.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A target is [kind, name], which outlives the element that a redrawing replaces.
export const targetOf = (element) => [element.dataset.kind, element.dataset.target];
export const same = (one, other) => one[0] === other[0] && one[1] === other[1];

export function centreOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export class Board {
  constructor(root) {
    this.root = root;
    root.addEventListener("keydown", (event) => this.walk(event));
  }

  all(kinds) {
    return [...this.root.querySelectorAll("[data-kind]")].filter((element) => kinds.includes(element.dataset.kind));
  }

  find(target) {
    return this.all([target[0]]).find((element) => element.dataset.target === target[1]);
  }

  // A piece stands for the place under it, where the tool takes no pieces.
  targetAt(node, kinds) {
    const element = node?.closest("[data-kind]");
    if (!element || !this.root.contains(element)) return null;
    if (kinds.includes(element.dataset.kind)) return targetOf(element);
    return element.dataset.at && kinds.includes("place") ? ["place", element.dataset.at] : null;
  }

  draw(html, kinds) {
    if (html === this.html) return;
    this.html = html;
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const near = focused && centreOf(focused);
    const scrolled = [...this.root.querySelectorAll(".art-mat")].map((mat) => mat.scrollLeft);
    this.root.innerHTML = html;
    for (const [index, mat] of this.root.querySelectorAll(".art-mat").entries()) mat.scrollTo(scrolled[index] ?? 0, 0);
    this.offer(kinds);
    if (focused?.hasAttribute("data-kind")) this.focus(this.find(targetOf(focused)) ?? this.nearest(near), { preventScroll: true });
  }

  // The board is one stop for the Tab key, and the arrows move within it.
  offer(kinds) {
    for (const element of this.root.querySelectorAll("svg [data-kind]")) {
      if (kinds.includes(element.dataset.kind)) continue;
      element.removeAttribute("tabindex");
      element.removeAttribute("role");
    }
    this.offered = this.all(kinds);
    const drawn = this.offered.filter((element) => element instanceof SVGElement);
    const stop = drawn.find((element) => element === document.activeElement) ?? drawn[0];
    for (const element of drawn) {
      element.setAttribute("role", "button");
      element.setAttribute("tabindex", element === stop ? "0" : "-1");
    }
  }

  highlight(targets) {
    const chosen = new Set(targets.map(String));
    for (const element of this.root.querySelectorAll("[data-kind]")) element.classList.toggle("is-selected", chosen.has(String(targetOf(element))));
  }

  placesBetween(corner, opposite) {
    const [one, other] = [corner, opposite].map((target) => centreOf(this.find(target)));
    const within = (at, axis) => at[axis] > Math.min(one[axis], other[axis]) - 2 && at[axis] < Math.max(one[axis], other[axis]) + 2;
    return this.all(["place"]).filter((place) => ["x", "y"].every((axis) => within(centreOf(place), axis))).map(targetOf);
  }

  focus(element, options) {
    if (!element) return;
    for (const stop of this.root.querySelectorAll("svg [tabindex='0']")) stop.setAttribute("tabindex", -1);
    element.setAttribute("tabindex", 0);
    element.focus(options);
  }

  // With a direction, the nearest that way; straight ahead counts for more.
  nearest(from, [east, south] = [0, 0]) {
    const cost = (element) => {
      const at = centreOf(element);
      const [x, y] = [at.x - from.x, at.y - from.y];
      const behind = (east || south) && x * east + y * south < 2;
      return behind ? Infinity : Math.hypot(x, y) + Math.abs(x * south + y * east);
    };
    const costs = this.offered.map(cost);
    const least = Math.min(...costs);
    return least < Infinity ? this.offered[costs.indexOf(least)] : null;
  }

  // Space and Enter press a target. P goes to the next piece, which may stand right on its place.
  walk(event) {
    const { key, target } = event;
    if (!(target instanceof SVGElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const pieces = this.offered.filter((element) => element.dataset.kind === "piece");
    if (key in ARROWS) this.focus(this.nearest(centreOf(target), ARROWS[key]));
    else if (key.toLowerCase() === "p") this.focus(pieces[(pieces.indexOf(target) + 1) % pieces.length]);
    else if (key === "Enter" || key === " ") target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else return;
    event.preventDefault();
  }
}
