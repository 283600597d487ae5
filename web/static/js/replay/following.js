const IN_PLAY_MS = 600;
const FINISHED_MS = 3000;
const HIDDEN_MS = 20000;
const AFTER_FAILURE_MS = 2000;
const PATIENCE_MS = 10000;
const SHUT_OUT = [401, 403, 404];

/** Keep a player up with its game. Each poll is a short request that draws nothing until the game changes. */
export function follow(player) {
  const { source } = player;
  let seal = player.summary.seal;
  let timer;
  let polling = false;

  async function catchUp() {
    const response = await fetch(source.url("state", { id: player.root.dataset.stepId }), {
      headers: { "If-None-Match": `W/"${seal}"` },
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.status === 304) return;
    if (SHUT_OUT.includes(response.status)) return location.reload();
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const { summary, number } = await response.json();
    const onNewest = player.number === player.summary.last;
    const revised = summary.revision !== player.summary.revision;
    const kept = revised ? (number ?? player.number) : player.number;
    source.reset(summary.seal, revised);
    await player.update(summary, onNewest ? summary.last : Math.min(kept, summary.last));
    seal = summary.seal;
  }

  async function poll() {
    if (polling) return;
    clearTimeout(timer);
    polling = true;
    const reached = await catchUp().then(() => true, () => false);
    polling = false;
    player.setConnected(reached);
    timer = setTimeout(poll, reached ? pause() : AFTER_FAILURE_MS);
  }

  function pause() {
    if (document.hidden) return HIDDEN_MS;
    return player.summary.finished ? FINISHED_MS : IN_PLAY_MS;
  }

  document.addEventListener("visibilitychange", () => document.hidden || poll());
  addEventListener("online", poll);
  timer = setTimeout(poll, pause());
}
