// What the pages use and Safari lacks before 15.4. Each part stands aside where the browser has its own.

function supply(prototype, methods) {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in prototype)) Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

supply(Array.prototype, {
  at(index) {
    return this[index < 0 ? this.length + index : index];
  },
  findLastIndex(test) {
    let index = this.length - 1;
    while (index >= 0 && !test(this[index], index, this)) index--;
    return index;
  },
  findLast(test) {
    return this[this.findLastIndex(test)];
  },
});

// Such a browser takes a <dialog> for an unknown element. base.css shows it by its `open` attribute.
if (!("showModal" in document.createElement("dialog"))) {
  const { prototype } = document.createElement("dialog").constructor;
  Object.defineProperty(prototype, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });
  supply(prototype, {
    show() {
      this.setAttribute("open", "");
    },
    showModal() {
      this.classList.add("is-modal");
      this.show();
      this.querySelector("input, select, textarea, button")?.focus();
    },
    close() {
      this.removeAttribute("open");
      this.dispatchEvent(new Event("close"));
    },
  });
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.closest("form[method=dialog]")) return;
    event.preventDefault();
    event.target.closest("dialog").close();
  });
}

// There `vh` counts the part of the screen that the browser's own bars cover.
if (!CSS.supports("height", "1dvh")) {
  const measure = () => document.documentElement.style.setProperty("--dvh", `${innerHeight / 100}px`);
  addEventListener("resize", measure);
  measure();
}
