// The page for pasting a record.
import { Gutter } from "../../http/static/gutter.js";

const box = document.getElementById("record");
new Gutter(box).mark(document.querySelectorAll(".line-errors [data-line]"));

/** A long record takes a while, and a second press would store it twice. */
function setJudging(judging) {
  box.form.querySelector("button").disabled = judging;
  box.form.querySelector("[data-judging]").hidden = !judging;
}

box.form.addEventListener("submit", () => setJudging(true));
addEventListener("pageshow", () => setJudging(false));
