import { Autoplay } from "./autoplay.js";

// Each key's jump, without and with Shift.
const KEY_JUMPS = {
  arrowleft: ["previous", "previous-turn"],
  arrowright: ["next", "next-turn"],
  home: ["first", "first"],
  end: ["last", "last"],
  f: ["next-flag", "previous-flag"],
};
const TAKES_KEYS = "input:not([type=range]), textarea, select, [contenteditable], dialog[open]:not(.why-sheet)";
const TAKES_SPACE = "button, summary, [role=button]";

/** Let keys, links, the slider and autoplay drive a player. */
export function connectControls(player) {
  const autoplay = new Autoplay(player);
  connectKeys(player, autoplay);
  connectLinks(player, autoplay);
  connectSlider(player, autoplay);
}

function connectKeys(player, autoplay) {
  const commands = {
    " ": () => autoplay.toggle(),
    c: () => player.root.querySelector("[data-step-link]")?.click(),
    "?": () => {
      const help = player.root.querySelector("[data-key-help]");
      help.open = !help.open;
      help.scrollIntoView({ block: "nearest" });
    },
  };
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest(key === " " ? `${TAKES_KEYS}, ${TAKES_SPACE}` : TAKES_KEYS)) return;
    if (key in KEY_JUMPS) {
      event.preventDefault();
      autoplay.stop();
      player.jump(KEY_JUMPS[key][Number(event.shiftKey)], { continuing: event.repeat });
    } else if (key in commands) {
      event.preventDefault();
      if (!event.repeat) commands[key]();
    }
  });
}

/** Any link to a step of this replay, wherever it stands, is followed without loading a page. */
function connectLinks(player, autoplay) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const number = player.address.numberIn(new URL(link.getAttribute("href"), location.href).href);
    if (number === null) return;
    event.preventDefault();
    autoplay.stop();
    if (link.dataset.jump) return player.jump(link.dataset.jump);
    player.go(number);
    // On a phone the list and the score sheet lie below the board, which may be out of sight.
    const board = player.root.querySelector("[data-slot=board]");
    if (board.getBoundingClientRect().top < 0) board.scrollIntoView({ block: "start" });
  });
}

function connectSlider(player, autoplay) {
  const { slider } = player;
  let dragging = false;
  let waiting = false;

  // A drag across a long game asks for one frame at a time, not for every frame that it passes.
  async function chase() {
    const number = slider.valueAsNumber;
    player.go(number, { continuing: dragging });
    waiting = true;
    await player.source.frame(number).catch(() => null);
    waiting = false;
    if (slider.valueAsNumber !== player.number) chase();
  }

  slider.addEventListener("input", () => {
    autoplay.stop();
    if (!waiting) chase();
    dragging = true;
  });
  slider.addEventListener("change", () => (dragging = false));
}
