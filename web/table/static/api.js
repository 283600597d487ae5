import { patience } from "../../http/static/patience.js";

const PATIENCE_MS = 8000;
const TRY_LATER = [408, 429, 502, 503, 504];

const base = document.querySelector(".table").dataset.api;
const csrf = document.querySelector('meta[name="csrf-token"]').content;

/** Both resolve to `{status, body}`, and reject if the server is out of reach or busy. */
export const get = (path, query) => ask(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body) =>
  ask(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: JSON.stringify(body),
  });

async function ask(path, options) {
  const response = await fetch(`${base}/${path}`, { ...options, cache: "no-store", signal: patience(PATIENCE_MS) });
  if (TRY_LATER.includes(response.status)) throw new Error(`The server answered ${response.status}.`);
  return { status: response.status, body: await response.json() };
}

/** `crypto.randomUUID` does not exist on plain http. */
export function requestId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
