// Asking the server. A refusal or a lost connection throws an error whose message is fit to show.
import { patience } from "./patience.js";

const token = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="csrf-token"]')).content;

/** A `fetch` for a page that keeps the user's `work` while the server is out of reach. */
export function reaching(work, patienceMs) {
  return async (url, /** @type {RequestInit} */ request = {}) => {
    const headers = { "X-CSRFToken": token, Accept: "application/json", ...request.headers };
    try {
      return await fetch(url, { ...request, signal: patience(patienceMs), headers });
    } catch {
      throw new Error(`The server cannot be reached. Your ${work} is kept: try again.`);
    }
  };
}

export async function accepted(response) {
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? "The server could not do that. Try again.");
}

export function asJson(body) {
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}
