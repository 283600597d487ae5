// The replay page: frames come from the server, and the latest revision is followed.
import { Reach } from "../../drawing/static/reach.js";
import { FetchedFrames } from "./fetched.js";
import { follow } from "./following.js";
import { Player } from "./player.js";

const root = document.querySelector(".replay");
const firstStep = new URL(root.dataset.firstStep, location.href);
const gameUrl = firstStep.pathname.replace(/\/steps\/0$/, "");
const { seal } = JSON.parse(root.dataset.summary);
const player = new Player(root, new FetchedFrames(gameUrl, Object.fromEntries(firstStep.searchParams), seal));
if (!firstStep.searchParams.has("revision")) {
  follow(player);
  const reachUrl = `${gameUrl.replace(/\/games\/([^/]+)$/, "/api/games/$1")}/reach`;
  const reach = new Reach(root.querySelector("[data-slot=board]"), () => `${reachUrl}?step=${player.number}`).onTap();
  root.addEventListener("frame-leaving", () => reach.clear());
}
