import { patience } from "../../http/static/patience.js";

const PATIENCE_MS = 8000;
const TRY_LATER = [408, 429, 502, 503, 504];

const base = document.querySelector(".table").dataset.api;
const csrf = document.querySelector('meta[name="csrf-token"]').content;

/** They resolve to `{status, body}`, and reject if the server is out of reach or busy. */
export const get = (path, query) => ask(`${base}/${path}?${new URLSearchParams(query)}`);

export const post = (path, body) => postTo(`${base}/${path}`, body);

export const postTo = (url, body) =>
  ask(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: JSON.stringify(body),
  });

async function ask(url, options) {
  const response = await fetch(url, { ...options, cache: "no-store", signal: patience(PATIENCE_MS) });
  if (TRY_LATER.includes(response.status)) throw new Error(`The server answered ${response.status}.`);
  return { status: response.status, body: await response.json() };
}
