import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";
import { constants, deflateRawSync } from "node:zlib";
import { inflate } from "../../web/replay/static/inflate.js";

const SAMPLES = {
  nothing: Buffer.alloc(0),
  prose: readFileSync(new URL("../../README.md", import.meta.url)),
  "long runs": Buffer.from("ab".repeat(70_000)),
  "noise with far repeats": Buffer.concat(Array.from({ length: 4_000 }, (_, n) => createHash("sha256").update(`${n % 900}`).digest())),
};

for (const [name, sample] of Object.entries(SAMPLES)) {
  test(`the offline replay unpacks ${name} from stored, fixed and dynamic blocks`, () => {
    for (const options of [{ level: 0 }, { strategy: constants.Z_FIXED }, { level: 4 }, { level: 9 }]) {
      assert.deepEqual(Buffer.from(inflate(deflateRawSync(sample, options))), sample);
    }
  });
}
