/** A signal for `fetch` that gives up after `ms`. Safari 15 has no `AbortSignal.timeout`. */
export function patience(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
