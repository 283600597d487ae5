// Light, dark or the device's own. A plain script in the head, so that no page flashes in the wrong colours.
(() => {
  const THEMES = ["auto", "light", "dark"];
  const root = document.documentElement;

  function apply(theme) {
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
    else delete root.dataset.theme;
    for (const button of document.querySelectorAll("[data-theme-switch]")) {
      button.title = `Colours: ${root.dataset.theme ?? "as on this device"}`;
      button.setAttribute("aria-label", button.title);
    }
  }

  // A browser may refuse storage. The choice then lasts for this page only.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  root.dataset.script = "";
  apply(withStorage((storage) => storage.getItem("theme")));
  document.addEventListener("DOMContentLoaded", () => apply(root.dataset.theme));
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const theme = THEMES[(THEMES.indexOf(root.dataset.theme ?? "auto") + 1) % THEMES.length];
    apply(theme);
    withStorage((storage) => storage.setItem("theme", theme));
  });
})();
