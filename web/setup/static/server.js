// Asking the server. A refusal or a lost connection throws an error whose message is fit to show.
import { patience } from "../../http/static/patience.js";

const token = document.querySelector('meta[name="csrf-token"]').content;
const PATIENCE_MS = 15000;

/** @param {RequestInit} [request] */
export async function reach(url, request = {}) {
  try {
    const signal = patience(PATIENCE_MS);
    return await fetch(url, { ...request, signal, headers: { "X-CSRFToken": token, Accept: "application/json", ...request.headers } });
  } catch {
    throw new Error("The server cannot be reached. Your set-up is kept: try again.");
  }
}

export async function accepted(response) {
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? "The server could not do that. Try again.");
}

export async function post(url, body) {
  const request = body instanceof FormData ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return (await accepted(await reach(url, { method: "POST", ...request }))).json();
}

export async function getText(url) {
  return (await accepted(await reach(url))).text();
}
