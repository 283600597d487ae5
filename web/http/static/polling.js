const IN_PLAY_MS = 600;
const FINISHED_MS = 3000;
const HIDDEN_MS = 20000;
const AFTER_FAILURE_MS = 2000;
// The server holds a poll for this long, unless there is news sooner.
const WAIT_SECONDS = 8;
const PATIENCE_MS = 15000;
const SHUT_OUT = [401, 403, 404];

/**
 * Keep a page up with its game. A poll waits at the server for news, and draws nothing until there is some.
 * `onChange` takes the answer and gives the new seal. Returns a function that polls at once.
 */
export function keepPolling({ url, seal, onChange, onReach, isFinished }) {
  let timer;
  let latest;

  async function catchUp(signal, waits) {
    const headers = { "If-None-Match": `W/"${seal}"`, ...(waits && { Prefer: `wait=${WAIT_SECONDS}` }) };
    const response = await fetch(url(), { headers, cache: "no-store", signal });
    if (response.status === 304) return;
    if (SHUT_OUT.includes(response.status)) return location.reload();
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    seal = await onChange(await response.json());
  }

  async function poll(waits = false) {
    const [started, known] = [Date.now(), seal];
    clearTimeout(timer);
    latest?.abort();
    const attempt = new AbortController();
    latest = attempt;
    const patience = setTimeout(() => attempt.abort(), PATIENCE_MS);
    const reached = await catchUp(attempt.signal, waits).then(() => true, () => false);
    clearTimeout(patience);
    if (attempt !== latest) return;
    onReach(reached);
    // A server that holds no poll answers at once, and is then asked only after a pause.
    const rest = (waits && seal === known) || document.hidden ? pause() - (Date.now() - started) : 0;
    timer = reached ? setTimeout(listen, rest) : setTimeout(poll, AFTER_FAILURE_MS);
  }

  function listen() {
    // A browser has six connections to a server, which hidden tabs must not use up.
    poll(!document.hidden);
  }

  function pause() {
    if (document.hidden) return HIDDEN_MS;
    return isFinished() ? FINISHED_MS : IN_PLAY_MS;
  }

  document.addEventListener("visibilitychange", () => poll());
  for (const change of ["online", "offline"]) addEventListener(change, () => poll());
  timer = setTimeout(listen, IN_PLAY_MS);
  return () => poll();
}
