// The tabs, the tool in hand, its settings, and the line that says what to do or what was done.
const words = (text) => text.split(" ").filter(Boolean);

export function valuesIn(root) {
  const value = (field) => (field.type === "checkbox" ? (field.checked ? "1" : "") : field.value);
  return Object.fromEntries([...root.querySelectorAll("[data-field]")].map((field) => [field.dataset.field, value(field)]));
}

function toolOf({ dataset }) {
  const { tool: name, hint } = dataset;
  return { name, hint, takes: words(dataset.takes), second: words(dataset.then), fields: words(dataset.fields), paints: "paints" in dataset };
}

export class Palette {
  // `onPick` hears of a new tool in hand; `onAct` of one that acts as it is pressed.
  constructor(root, { onPick, onAct }) {
    this.root = root;
    this.openTab(root.querySelector("[data-tab]").dataset.tab);
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-tab], [data-tool]");
      if (!button) return;
      if (button.dataset.tab) this.openTab(button.dataset.tab);
      else if (button.dataset.takes) this.pick(button);
      else return onAct(toolOf(button));
      onPick();
    });
  }

  get values() {
    return valuesIn(this.root);
  }

  get rectangle() {
    return this.tool.paints && this.root.querySelector("[data-brush] input").checked;
  }

  say(message, failed = false) {
    const status = this.root.querySelector("[data-status]");
    status.textContent = message;
    status.classList.toggle("field-error", failed);
  }

  openTab(name) {
    for (const tab of this.root.querySelectorAll("[data-tab]")) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
    for (const tools of this.root.querySelectorAll("[data-tools]")) tools.hidden = tools.dataset.tools !== name;
    this.root.querySelector("[data-brush] input").checked = false;
    this.pick(this.root.querySelector("[data-tools]:not([hidden]) [data-tool]"));
  }

  pick(picked) {
    this.tool = toolOf(picked);
    for (const button of this.root.querySelectorAll("[data-tool]:not([data-takes=''])")) button.setAttribute("aria-pressed", button === picked);
    for (const field of this.root.querySelectorAll("[data-field]")) field.closest("label").hidden = !this.tool.fields.includes(field.dataset.field);
    this.root.querySelector("[data-brush]").hidden = !this.tool.paints;
    this.root.querySelector(".palette-settings").scrollLeft = 0;
    this.say(this.tool.hint);
  }
}
