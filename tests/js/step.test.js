import assert from "node:assert/strict";
import { test } from "node:test";
import { heldBack, newStep, questionOf, reopened, withFaces } from "../../web/table/static/step.js";

const WHO = { prompt: "Who takes this hit?", answers: [["m1", "m1"], ["m2", "m2"]], next: {} };
const roll = (count) => ({ prompt: "To hit", sides: 6, count, needed: 4, next: { "*": WHO } });
const shot = (count) => newStep({ line: "S shoot Yard", actor: "S", target: "Yard", script: roll(count) }, { seen: {}, aimedAt: "m2" });

test("a roll that turns out to need another die keeps its faces", () => {
  const body = { owed: [], script: roll(3), answers: [], later: [], findings: [], rolls: [] };
  const asked = heldBack(withFaces(shot(2), [6, 2]), { status: 200, body });
  assert.deepEqual([asked.faces, questionOf(asked).count], [[6, 2], 3]);
});

test("a step whose dice are mended is still aimed at the same piece", () => {
  const mended = withFaces(reopened(withFaces(shot(2), [1, 5]), {}), [6]);
  assert.deepEqual(mended.answers, [[1, 6], "m2"]);
});
