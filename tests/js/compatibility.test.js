import assert from "node:assert/strict";
import { test } from "node:test";
import ts from "typescript";
import { faultsOfScripts } from "./compatibility/scripts.js";
import { faultsOfStyles } from "./compatibility/styles.js";

/** Each line, with what the check must say of it. */
const STYLES = [
  ["a { color: light-dark(#fff, #000); }", "light-dark()"],
  ["a { --x: color-mix(in srgb, red, blue); }", "color-mix()"],
  ["a { height: 100dvh; }", "the unit dvh"],
  ["a:has(b) { color: red; }", ":has"],
  ["a:hover, a:focus-visible { color: red; }", ":focus-visible"],
  ["a { appearance: none; }", "appearance"],
  ["a { grid-template-columns: subgrid; }", "grid-template-columns: subgrid"],
  ["a { & b { color: red; } }", "nesting"],
  ["@layer base { a { color: red; } }", "@layer"],
  ["@media (width > 600px) { a { color: red; } }", "a range in a media query"],
  ["a { -webkit-appearance: none; appearance: none; inset: 0; width: clamp(1px, 2vw, 3px); }"],
  ["@supports selector(:has(*)) { a:has(b) { color: red; } }"],
  ["a:focus-visible { outline: 1px solid; }"],
];
const SCRIPTS = [
  ["AbortSignal.timeout(1);", "AbortSignal.timeout"],
  ['new FormData(document.createElement("form"), document.body);', "FormData(submitter)"],
  ["(untyped) => untyped.requestSubmit();", "HTMLFormElement.requestSubmit"],
  ["structuredClone({});", "structuredClone"],
  ['Object.hasOwn({}, "a");', "Object.hasOwn"],
  ["[1].toSorted();", "Array.toSorted"],
  ['"text".at(-1);', "String.at"],
  ["crypto.randomUUID();", "Crypto.randomUUID"],
  ["/(?<=a)b/;", "a lookbehind, or the flag v"],
  ["class A { static {} }", "a static block"],
  ['document.body.matches(":has(a)");', ":has("],
  ['new FormData(document.createElement("form")); [1].at(-1); "a".replaceAll("a", "b");'],
  ['document.createElement("form").requestSubmit?.();'],
];

const sourceOf = (lines) => lines.map(([line]) => line).join("\n");
const expected = (lines) => lines.flatMap(([, feature], index) => (feature ? [`${index + 1} ${feature}`] : []));
const said = (faults) => faults.map(({ line, feature }) => `${line} ${feature}`);

test("styles that Safari 15 lacks are named, and no others", () => {
  assert.deepEqual(said(faultsOfStyles(sourceOf(STYLES))), expected(STYLES));
});

test("scripts that Safari 15 lacks are named, and no others", () => {
  const options = { allowJs: true, types: [], lib: ["lib.esnext.d.ts", "lib.dom.d.ts"] };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name.endsWith("sample.js") ? sourceOf(SCRIPTS) : ts.sys.readFile(name));
  assert.deepEqual(said(faultsOfScripts(ts.createProgram(["sample.js"], options, host))), expected(SCRIPTS));
});
