// The options form: a tap confirms an assumed number, and each fold says how many of its questions are answered.
function count(fold) {
  const fields = [...fold.querySelectorAll("input:checked, input[type=text]")];
  const answered = fields.filter((field) => field.value.trim()).length;
  const badge = fold.querySelector("[data-answered]");
  badge.textContent = `${answered} of ${fields.length} answered`;
  badge.classList.toggle("accent", answered > 0);
}

document.addEventListener("input", ({ target }) => {
  const fold = target.closest(".questions > details");
  if (fold) count(fold);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-confirm]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  field.value = button.dataset.confirm;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
});
