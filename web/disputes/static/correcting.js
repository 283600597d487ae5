// In the forms of corrections and rulings.

const CHANGES = ["correct", "rewind"];
const remedies = [...document.querySelectorAll("input[name=remedies]")];

/** @param {string[]} kinds */
function untick(kinds) {
  for (const box of remedies) if (kinds.includes(box.value)) box.checked = false;
}

// A step cannot both stand and be changed, so ticking one of those remedies unticks the other.
for (const box of remedies) {
  box.addEventListener("change", () => {
    if (box.checked && box.value === "stand") untick(CHANGES);
    if (box.checked && CHANGES.includes(box.value)) untick(["stand"]);
  });
}

/** The line of the chosen step, unless its label is cut short. @param {HTMLSelectElement} steps */
function lineOf(steps) {
  return steps.selectedOptions[0]?.text.match(/^\d+\. (.*[^…])$/)?.[1] ?? "";
}

// Choosing another step brings its line, unless the judge has written one.
for (const row of document.querySelectorAll("div.correction-row")) {
  const steps = row.querySelector("select[name=step]");
  const box = row.querySelector("textarea");
  let offered = lineOf(steps);
  steps.addEventListener("change", () => {
    if (!box.value || box.value === offered) box.value = lineOf(steps);
    offered = lineOf(steps);
  });
}
