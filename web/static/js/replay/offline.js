// The replay as one file: frames are embedded, and the step is kept in the address's hash.
import { EmbeddedFrames } from "./embedded.js";
import { Player } from "./player.js";

const whole = JSON.parse(document.getElementById("frames").textContent);
const player = new Player(document.querySelector(".replay"), new EmbeddedFrames(whole));
const linked = player.address.numberIn(location.href);
if (linked !== null) {
  player.address.replace(linked);
  player.show(linked);
}
