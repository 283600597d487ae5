// The replay as one file. web/replay/offline.py packs the frames, and bundles this with its imports.
import { EmbeddedFrames } from "./embedded.js";
import { inflate } from "./inflate.js";
import { Player } from "./player.js";
import { localiseTimes } from "../../http/static/times.js";

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { pieces, joints, frames, chunks } = JSON.parse(new TextDecoder().decode(inflate(bytes)));
  const markup = ([name, places]) => [name, places.map((place) => pieces[place]).join(joints[name])];
  // A frame's markup is put together only when it is shown.
  const lazy = (frame) => ({ ...frame, get slots() { return Object.fromEntries(Object.entries(frame.slots).map(markup)); } });
  return { frames: frames.map(lazy), chunks };
}

/** The address's hash keeps the step, so a cited rule opens in a dialog. */
function showRule(event) {
  const link = event.target.closest("a[href^='#rule-']");
  if (!link) return;
  event.preventDefault();
  const dialog = document.querySelector("dialog#cited-rule");
  dialog.firstElementChild.innerHTML = document.getElementById(link.getAttribute("href").slice(1)).innerHTML;
  dialog.showModal();
}

document.addEventListener("click", showRule);
localiseTimes(document);
const whole = unpack(document.getElementById("frames").textContent);
const player = new Player(document.querySelector(".replay"), new EmbeddedFrames(whole));
const linked = player.address.numberIn(location.href);
if (linked !== null) {
  player.address.replace(linked);
  player.show(linked);
}
