// What the phone adds to the server's drawing: routes to choose from, and where the waiting steps leave the pieces.
const SVG = "http://www.w3.org/2000/svg";
const ROUTES_APART_PX = 4;

/** Take off all that was added. */
export function rubOut(pane) {
  for (const added of pane.querySelectorAll(".pencil")) added.remove();
  for (const piece of pane.querySelectorAll(".is-waiting[data-drawn]")) {
    const [transform, at] = JSON.parse(piece.dataset.drawn);
    piece.setAttribute("transform", transform);
    piece.dataset.at = at;
    piece.classList.remove("is-waiting");
  }
}

/** `stops` are a piece and then places, as they are drawn. Each of `count` routes has its own colour and lane. */
export function drawRoute(stops, index, count) {
  const board = stops[0]?.ownerSVGElement;
  if (!board || stops.some((stop) => stop?.ownerSVGElement !== board)) return;
  const lane = (index - (count - 1) / 2) * ROUTES_APART_PX;
  const points = stops.map((stop) => centreOf(stop, board, lane)).map(({ x, y }) => `${x},${y}`);
  board.append(draw("polyline", { class: `pencil route route-${index}`, points: points.join(" ") }));
}

/** Show a piece on a place. One that is not on that board yet is named there. `nth` sets apart those that share it. */
export function shift(name, piece, place, nth) {
  const board = place?.ownerSVGElement;
  if (!board) return;
  if (piece?.ownerSVGElement !== board) {
    const { x, y } = centreOf(place, board, nth * 14);
    const marks = { class: "pencil name", x, y, "font-size": 14 / board.getScreenCTM().a, "data-target": name, "data-kind": "piece", "data-at": place.dataset.target };
    return board.append(Object.assign(draw("text", marks), { textContent: name }));
  }
  const [from, to] = [centreOf(piece, piece.parentNode), centreOf(place, piece.parentNode, nth * 8)];
  const transform = piece.getAttribute("transform") ?? "";
  piece.dataset.drawn = JSON.stringify([transform, piece.dataset.at]);
  piece.dataset.at = place.dataset.target;
  piece.setAttribute("transform", `translate(${to.x - from.x} ${to.y - from.y}) ${transform}`);
  piece.classList.add("is-waiting");
}

/** In the coordinates of `frame`, and `aside` pixels down and to the right. */
function centreOf(element, frame, aside = 0) {
  const { x, y, width, height } = (element.querySelector(".halo") ?? element).getBoundingClientRect();
  return new DOMPoint(x + width / 2 + aside, y + height / 2 + aside).matrixTransform(frame.getScreenCTM().inverse());
}

function draw(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}
