// Taps and drags on the board, gathered into the targets of one use of the tool in hand.
import { same } from "./board.js";

// A quick finger skips areas between two reports, so its way is looked at this often.
const STRIDE_PX = 8;

export class Gestures {
  constructor(board, palette, onUse) {
    this.board = board;
    this.palette = palette;
    this.onUse = onUse;
    board.root.addEventListener("click", (event) => this.tap(event));
    board.root.addEventListener("pointerdown", (event) => this.beginDrag(event));
    board.root.addEventListener("keydown", ({ key }) => key === "Escape" && this.reset());
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", () => this.endDrag());
    addEventListener("pointercancel", () => this.stroke && this.reset());
    this.reset();
  }

  get kinds() {
    const { takes, second } = this.palette.tool;
    if (this.palette.rectangle) return ["place"];
    return this.first ? second : takes;
  }

  reset() {
    this.first = this.stroke = null;
    this.show();
  }

  show() {
    this.board.root.classList.toggle("is-painting", this.palette.tool.paints);
    this.board.offer(this.kinds);
    this.board.highlight(this.first ? [this.first] : []);
  }

  tap({ target: node, detail }) {
    // Lifting the mouse after a drag clicks too. A key's click has no `detail`.
    if (this.dragged && detail) return;
    const { tool, rectangle } = this.palette;
    if (this.first && !rectangle && node.closest(".is-selected")) return this.reset();
    const target = this.board.targetAt(node, this.kinds);
    if (!target) return this.palette.say(tool.hint);
    if (this.first) return this.use(rectangle ? this.board.placesBetween(this.first, target) : [this.first, target]);
    if (!rectangle && !tool.second.length) return this.use([target]);
    this.first = target;
    this.palette.say(rectangle ? "Now tap the opposite corner." : `Now tap where ${target[1]} goes.`);
    this.show();
  }

  use(targets) {
    this.reset();
    this.onUse(targets);
  }

  beginDrag({ target, clientX: x, clientY: y, isPrimary, button }) {
    this.dragged = false;
    const place = isPrimary && !button && this.palette.tool.paints && this.board.targetAt(target, ["place"]);
    this.stroke = place ? { places: [place], start: place, x, y } : null;
  }

  drag({ clientX: x, clientY: y, isPrimary }) {
    const { stroke, board } = this;
    if (!stroke || !isPrimary) return;
    const strides = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / STRIDE_PX);
    for (let stride = 1; stride <= strides; stride++) {
      const along = (from, to) => from + ((to - from) * stride) / strides;
      const place = board.targetAt(document.elementFromPoint(along(stroke.x, x), along(stroke.y, y)), ["place"]);
      if (place && this.palette.rectangle) stroke.places = board.placesBetween(stroke.start, place);
      else if (place && !stroke.places.some((each) => same(each, place))) stroke.places.push(place);
    }
    Object.assign(stroke, { x, y });
    board.highlight(stroke.places);
  }

  endDrag() {
    const places = this.stroke?.places ?? [];
    this.stroke = null;
    this.dragged = places.length > 1;
    if (this.dragged) this.use(places);
  }
}
