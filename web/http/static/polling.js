const IN_PLAY_MS = 600;
const FINISHED_MS = 3000;
const HIDDEN_MS = 20000;
const AFTER_FAILURE_MS = 2000;
const PATIENCE_MS = 10000;
const SHUT_OUT = [401, 403, 404];

/**
 * Keep a page up with its game. Each poll is a short request that draws nothing until the game changes.
 * `onChange` takes the answer and gives the new seal. Returns a function that polls at once.
 */
export function keepPolling({ url, seal, onChange, onReach, isFinished }) {
  let timer;
  let latest;

  async function catchUp(signal) {
    const response = await fetch(url(), { headers: { "If-None-Match": `W/"${seal}"` }, cache: "no-store", signal });
    if (response.status === 304) return;
    if (SHUT_OUT.includes(response.status)) return location.reload();
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    seal = await onChange(await response.json());
  }

  async function poll() {
    clearTimeout(timer);
    latest?.abort();
    const attempt = new AbortController();
    latest = attempt;
    const patience = setTimeout(() => attempt.abort(), PATIENCE_MS);
    const reached = await catchUp(attempt.signal).then(() => true, () => false);
    clearTimeout(patience);
    if (attempt !== latest) return;
    onReach(reached);
    timer = setTimeout(poll, reached ? pause() : AFTER_FAILURE_MS);
  }

  function pause() {
    if (document.hidden) return HIDDEN_MS;
    return isFinished() ? FINISHED_MS : IN_PLAY_MS;
  }

  document.addEventListener("visibilitychange", () => document.hidden || poll());
  addEventListener("online", poll);
  timer = setTimeout(poll, pause());
  return poll;
}
