// A step cannot both stand and be changed, so ticking one of those remedies unticks the other.

const CHANGES = ["correct", "rewind"];
const remedies = [...document.querySelectorAll("input[name=remedies]")];

function untick(kinds) {
  for (const box of remedies) if (kinds.includes(box.value)) box.checked = false;
}

for (const box of remedies) {
  box.addEventListener("change", () => {
    if (box.checked && box.value === "stand") untick(CHANGES);
    if (box.checked && CHANGES.includes(box.value)) untick(["stand"]);
  });
}
