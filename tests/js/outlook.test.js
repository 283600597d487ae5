import assert from "node:assert/strict";
import { test } from "node:test";
import { Outlook } from "../../web/table/static/outlook.js";
import { newStep, withFaces } from "../../web/table/static/step.js";

const offer = (line, actor = "", target = "", script = null) => ({ line, label: line, actor, target, script });
const stage = (...lines) => ({ taken: lines[0], offers: lines.map((line) => offer(line)) });
const roll = (needed) => ({ prompt: "To hit", sides: 6, count: 1, needed, next: {} });

const SHOT = offer('"Big Al" fire de1', "Big Al", "de1", roll(4));
const DAMAGE = { text: "{target} is hit.", verbs: ["set"] };
const STATE = {
  pieces: ["Big Al", "de1"],
  owed: [],
  choices: [offer("turn 2"), SHOT, offer("de1 move G6", "de1", "G6")],
  course: [stage("turn 2", "end"), stage("event", "turn 3"), stage("turn 3", "end")],
  repertoire: {
    patterns: [
      { offer: offer("{actor} move {target}", "{actor}", "{target}"), moves: true, aftermath: [] },
      { offer: offer("{actor} fire {target}", "{actor}", "{target}", roll(null)), moves: false, aftermath: [DAMAGE] },
      { offer: offer("set {actor} dead", "{actor}"), moves: false, aftermath: [] },
      { offer: offer("{actor} exit", "{actor}"), moves: false, aftermath: [] },
    ],
    kinds: { "Big Al": "0", de1: "0" },
    uses: { "Big Al": { places: [0], 0: [1] }, de1: { "": [2, 3] } },
  },
};

const step = (each) => newStep(typeof each === "string" ? offer(each) : each, { seen: {} });
const after = (...offers) => new Outlook(STATE, offers.map(step));
const lines = (offers) => offers.map(({ line }) => line);

test("a piece keeps its choices until it acts or the turn moves on", () => {
  assert.deepEqual(lines(after(SHOT).choices), ["turn 2", "end", "de1 move G6"]);
  assert.deepEqual(lines(after("turn 2").choices), ["event", "turn 3"]);
});

test("the markers go on past the course that the server foresaw", () => {
  assert.deepEqual(lines(after("end").choices).slice(0, 1), ["turn 2"]);
  assert.deepEqual(lines(after("turn 2", "event", "turn 3", "turn 4").choices), ["event", "turn 5"]);
});

test("a pattern is filled with names as a line spells them, and a move shifts its piece", () => {
  const [move] = after("turn 2").offers("Big Al", "C4");
  assert.deepEqual([move.line, move.label], ['"Big Al" move C4', "Big Al move C4"]);
  assert.deepEqual([...after(move, offer('"Big Al" move C5 C6', "Big Al", "C6")).moved], [["Big Al", "C6"]]);
});

test("damage is asked for unless the shot is known to have missed", () => {
  const asked = (shot, face) => new Outlook(STATE, [withFaces(step(shot), [face])]).aftermath.flatMap(({ text, offers }) => [text, ...lines(offers)]);
  assert.deepEqual(asked(SHOT, 3), []);
  assert.deepEqual(asked(SHOT, 4), ["de1 is hit.", "set de1 dead"]);
  for (const unsure of [asked(SHOT, null), asked(after().offers("Big Al", "de1")[0], 1)]) {
    assert.deepEqual(unsure, ["If that hit: de1 is hit.", "set de1 dead"]);
  }
});

test("a roll that opens the turn is asked for no longer once a piece has acted", () => {
  const state = { ...STATE, owed: [{ text: "Roll for reinforcements.", offers: [offer("reinforcements")] }] };
  const outlook = new Outlook(state, [step(SHOT)]);
  assert.deepEqual([new Outlook(state, []).owed.length, outlook.owed, outlook.known], [1, [], ["Roll for reinforcements."]]);
});
