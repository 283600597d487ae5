// Whether the oldest browser that we support has a feature, by MDN's compatibility data.
import { createRequire } from "node:module";

export const OLDEST = "15";
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const BROWSERS = ["safari", "safari_ios"];

const isOldEnough = (version) => Number.parseFloat(String(version).replace("≤", "")) <= Number(OLDEST);

/** `feature` is a node of the data, or nothing if the data has no word of it. */
export function isMissing(feature, prefix) {
  const support = feature?.__compat?.support;
  const holds = (each) => each.prefix === prefix && !each.flags && !each.alternative_name && isOldEnough(each.version_added);
  return Boolean(support) && !BROWSERS.every((browser) => [support[browser]].flat().some(holds));
}
