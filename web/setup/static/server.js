// The editor's requests. A refusal or a lost connection throws an error whose message is fit to show.
import { accepted, asJson, reaching } from "../../http/static/asking.js";

const PATIENCE_MS = 15000;

export const reach = reaching("set-up", PATIENCE_MS);

export async function post(url, body) {
  const request = body instanceof FormData ? { body } : asJson(body);
  return (await accepted(await reach(url, { method: "POST", ...request }))).json();
}

export async function getText(url) {
  return (await accepted(await reach(url))).text();
}
