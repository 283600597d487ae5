// A link to a rule opens the topic that folds it away, and printing opens them all.
function openTarget() {
  const rule = document.getElementById(location.hash.slice(1));
  const topic = rule?.closest("details");
  if (!rule || !topic) return;
  topic.open = true;
  rule.scrollIntoView();
}

addEventListener("hashchange", openTarget);
addEventListener("beforeprint", () => {
  for (const topic of document.querySelectorAll("details.topic")) topic.setAttribute("open", "");
});
document.querySelector("[data-print]")?.addEventListener("click", () => print());
openTarget();
