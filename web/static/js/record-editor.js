// Line numbers beside the record, with each refused line marked until it is changed.
const box = document.getElementById("record");
const gutter = document.querySelector(".gutter");
let lines = box.value.split("\n");
const faults = [...document.querySelectorAll(".line-errors [data-line]")].map((item) => {
  const index = Math.max(item.dataset.line - 1, 0);
  return { item, index, text: lines[index] };
});

const lineHeight = () => parseFloat(getComputedStyle(box).lineHeight);

/** Only the lines in sight are drawn: a record may have a hundred thousand. */
function drawGutter() {
  const height = lineHeight();
  const first = Math.floor(box.scrollTop / height);
  const end = Math.min(lines.length, first + Math.ceil(box.clientHeight / height) + 1);
  const refused = new Set(faults.filter(({ index, text }) => lines[index] === text).map(({ index }) => index));
  const rows = [];
  for (let index = first; index < end; index++) {
    rows.push(Object.assign(document.createElement("div"), { textContent: index + 1, className: refused.has(index) ? "refused" : "" }));
  }
  gutter.replaceChildren(...rows);
  gutter.style.setProperty("--shift", `${first * height - box.scrollTop}px`);
}

/** Keep each fault with its line when lines above it are added or removed. */
function followEdit() {
  const edited = box.value.split("\n");
  const firstChanged = lines.findIndex((line, index) => line !== edited[index]);
  const added = edited.length - lines.length;
  lines = edited;
  for (const fault of faults) {
    const pushed = fault.index === firstChanged && lines[fault.index + added] === fault.text;
    if (firstChanged >= 0 && (fault.index > firstChanged || pushed)) fault.index = Math.max(fault.index + added, 0);
    fault.item.classList.toggle("mended", lines[fault.index] !== fault.text);
  }
  drawGutter();
}

function reveal({ index }) {
  box.scrollTop = index * lineHeight() - box.clientHeight / 3;
}

function select(fault) {
  const start = lines.slice(0, fault.index).reduce((length, line) => length + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[fault.index] ?? "").length);
  reveal(fault);
}

/** A long record takes a while, and a second press would store it twice. */
function setJudging(judging) {
  box.form.querySelector("button").disabled = judging;
  box.form.querySelector("[data-judging]").hidden = !judging;
}

for (const fault of faults) {
  fault.item.addEventListener("click", (event) => {
    event.preventDefault();
    select(fault);
  });
}
box.form.addEventListener("submit", () => setJudging(true));
addEventListener("pageshow", () => setJudging(false));
box.addEventListener("input", followEdit);
box.addEventListener("scroll", drawGutter, { passive: true });
new ResizeObserver(drawGutter).observe(box);
if (faults.length) reveal(faults[0]);
