// Keeps each fold of the options form saying how many of its questions are answered.
document.addEventListener("input", ({ target }) => {
  const fold = target.closest(".questions > details");
  if (!fold) return;
  const fields = [...fold.querySelectorAll("input:checked, input[type=text], select")];
  const answered = fields.filter((field) => field.value.trim()).length;
  const badge = fold.querySelector("[data-answered]");
  badge.textContent = `${answered} of ${fields.length} answered`;
  badge.classList.toggle("accent", answered > 0);
});
